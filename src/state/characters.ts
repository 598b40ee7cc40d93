/** The table of characters, in creation order and with no free rows. The rest of a character is its body's spec. */
import { VECTOR } from '../math/layout.ts';
import { float64, int32, type Table } from './table.ts';

export const characterColumns = {
  body: int32('defining'),
  /** The sum of its moves since the last step. */
  walked: float64('defining', VECTOR),
  velocity: float64('defining', VECTOR),
};

export type Characters = Table<typeof characterColumns>;
