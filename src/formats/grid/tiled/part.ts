import * as v from 'valibot';
import type { Json } from '../../../core/json.js';
import type { MapFile } from '../../map-file.js';
import { childElements, type XmlElement } from '../../xml.js';
import type { Properties } from '../editor/sheet.js';

type Path = readonly (string | number)[];

const record = v.custom<Record<string, unknown>>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'Expected an object.',
);
const list = v.optional(v.array(v.unknown()), []);
const Property = v.object({ name: v.optional(v.string(), ''), type: v.optional(v.string()) });

/** An XML element or a JSON object. Tiled's two syntaxes name nearly everything alike, so one reader serves both. */
export class Part {
  readonly fields: Readonly<Record<string, unknown>>;
  readonly element?: XmlElement;

  constructor(
    readonly file: MapFile,
    readonly place: Path | XmlElement,
    value?: unknown,
  ) {
    this.element = 'attributes' in place ? place : undefined;
    this.fields = this.element?.attributes ?? file.check(record, value, place);
  }

  /** The whole of a referred file, which must be a `what`. */
  static root(file: MapFile, what: 'map' | 'tileset' | 'template'): Part {
    const [xml, json] = [file.xml(), file.json()];
    const keys = { map: ['layers'], tileset: ['tilewidth', 'tiles'], template: ['object'] }[what];
    if (xml?.name === what) return new Part(file, xml);
    if (json && keys.some((key) => key in json)) return new Part(file, [], json);
    return file.fail(`This is not a Tiled ${what}.`);
  }

  read<Schema extends v.GenericSchema>(schema: Schema): v.InferOutput<Schema> {
    return this.file.check(schema, this.fields, this.place);
  }

  fail(problem: string, code?: 'limit' | 'unsupported'): never {
    return this.file.fail(problem, this.place, code);
  }

  /** The items of a JSON list, or the child elements with one of these names. */
  list(key: string, ...tags: string[]): Part[] {
    const { file, element } = this;
    if (element)
      return childElements(element).flatMap((child) => (tags.includes(child.name) ? new Part(file, child) : []));
    const path = [...(this.place as Path), key];
    return file.check(list, this.fields[key], path).map((item, index) => new Part(file, [...path, index], item));
  }

  child(key: string): Part | undefined {
    if (this.element) return this.list(key, key)[0];
    const value = this.fields[key];
    return value === undefined ? undefined : new Part(this.file, [...(this.place as Path), key], value);
  }

  properties(): Properties {
    // Old JSON has an object of names and values.
    if (!this.element && !Array.isArray(this.fields.properties ?? []))
      return this.child('properties')?.fields as Properties;
    const owner = this.element ? this.child('properties') : this;
    const properties = this.fields.properties === null ? [] : (owner?.list('properties', 'property') ?? []);
    return Object.fromEntries(properties.map((property) => [property.read(Property).name, property.#value()]));
  }

  /** The project's classes that its class-typed properties are of. */
  propertyClasses(): string[] {
    if (!this.element && !Array.isArray(this.fields.properties)) return [];
    const properties = (this.element ? this.child('properties') : this)?.list('properties', 'property') ?? [];
    return properties.flatMap(({ fields: { type, propertytype } }) =>
      type === 'class' && typeof propertytype === 'string' ? propertytype : [],
    );
  }

  #value(): Json {
    const { type } = this.read(Property);
    if (type === 'list') return this.list('value', 'item').map((item) => item.#value());
    if (!this.element) return (this.fields.value ?? null) as Json;
    if (type === 'class') return this.properties();
    const text = this.element.attributes.value ?? this.element.text;
    if (type === 'bool') return text === 'true';
    return ['int', 'float', 'object'].includes(type ?? '') && Number.isFinite(+text) ? +text : text;
  }
}
