export interface RoomLevel {
  readonly kind: 'rooms';
  readonly notes: readonly string[];
}
