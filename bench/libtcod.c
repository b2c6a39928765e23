// Times libtcod's sight along a walk, for libtcod.bench.js. It prints the microseconds of a look by each algorithm.
//
// The input is 32-bit numbers: width, height, radius, steps, the x and y of each step, and then 1 for each wall and 0 for
// each other cell. libtcod clears its whole map for every look, so it gets one that is just as large as the view. Filling
// that map is not timed, and the time that it takes to read the clock is taken off.
#include <libtcod/fov.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static int32_t *read_numbers(size_t count) {
  int32_t *numbers = malloc(count * sizeof *numbers);
  if (!numbers || fread(numbers, sizeof *numbers, count, stdin) != count) exit(1);
  return numbers;
}

static int64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int main(void) {
  const int32_t *head = read_numbers(4);
  const int width = head[0], height = head[1], radius = head[2], steps = head[3], side = 2 * radius + 1;
  const int32_t *path = read_numbers(2 * steps), *walls = read_numbers((size_t)width * height);
  const TCOD_fov_algorithm_t algorithms[] = {FOV_BASIC, FOV_SHADOW, FOV_RESTRICTIVE, FOV_SYMMETRIC_SHADOWCAST};
  TCOD_Map *window = TCOD_map_new(side, side);

  for (size_t algorithm = 0; algorithm < sizeof algorithms / sizeof *algorithms; algorithm++) {
    int64_t total = 0;
    // The first walk only warms up.
    for (int turn = 0; turn < 2 * steps; turn++) {
      const int left = path[2 * (turn % steps)] - radius, top = path[2 * (turn % steps) + 1] - radius;
      for (int y = top; y < top + side; y++) {
        for (int x = left; x < left + side; x++) {
          const bool open = x >= 0 && y >= 0 && x < width && y < height && !walls[y * width + x];
          window->cells[(y - top) * side + x - left].transparent = open;
        }
      }
      const int64_t before = nanoseconds(), start = nanoseconds();
      if (TCOD_map_compute_fov(window, radius, radius, radius, true, algorithms[algorithm]) != TCOD_E_OK) return 1;
      if (turn >= steps) total += nanoseconds() - start - (start - before);
    }
    printf("%f\n", total / 1000.0 / steps);
  }
}
