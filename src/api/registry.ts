import type { Dimension } from '../checks/dimension.ts';
import type { Host, RowLink } from './link.ts';

/** The links of one world's bodies, or of its joints. */
export class Registry<D extends Dimension, Link extends RowLink<D>> {
  /** By id, in creation order. */
  readonly links = new Map<number, Link>();
  /** Those that have been removed, but that events yet to be delivered may name. */
  readonly departed = new Map<number, Link>();
  /** `links`' handles, or null if they have changed since they were last asked for. */
  handles: readonly Link['handle'][] | null = null;
  /** Those last seen in each row. Looking up the map for each hit took a seventh of a ray's time. */
  private readonly byRow: (Link | undefined)[] = [];
  protected readonly core: Host<D>;

  constructor(core: Host<D>) {
    this.core = core;
  }

  list(): readonly Link['handle'][] {
    this.handles ??= Object.freeze(Array.from(this.links.values(), (link) => link.handle));
    return this.handles;
  }

  protected linkOfRow(row: number, ids: Int32Array): Link {
    const { byRow } = this;
    while (byRow.length <= row) byRow.push(undefined);
    if (byRow[row]?.row !== row) byRow[row] = this.links.get(ids[row]);
    return byRow[row] as Link;
  }

  /** The link that an event names. */
  named(id: number): Link {
    return (this.links.get(id) ?? this.departed.get(id)) as Link;
  }

  /** Takes in a link that has been given a row of the state. */
  enter(link: Link, row: number): void {
    link.attach(row);
    this.links.set(link.id, link);
    this.handles = null;
  }

  /** Lets go of a link that no longer has one. */
  release(link: Link): void {
    if (this.byRow[link.row] === link) this.byRow[link.row] = undefined;
    link.detach();
    this.links.delete(link.id);
    this.handles = null;
  }
}
