/** The areas that someone may mean by what they typed: its very name, or that in any case, or else a part of it. */
export function findAreas(areas: readonly string[], typed: string): string[] {
  const wanted = typed.toLowerCase();
  const guesses = [
    areas.filter((area) => area === typed),
    areas.filter((area) => area.toLowerCase() === wanted),
    areas.filter((area) => area.toLowerCase().includes(wanted)),
  ];
  return guesses.find(({ length }) => length > 0) ?? [];
}
