/** Every formula of the direct solver, for the build. */
import { choleskyLeaves } from './cholesky.kernel.ts';
import { contactLeaves } from './contacts.kernel.ts';
import { linkLeaves } from './links.kernel.ts';
import { partLeaves } from './parts.kernel.ts';
import { rowLeaves } from './rows.kernel.ts';

export const leaves = { ...choleskyLeaves, ...linkLeaves, ...rowLeaves, ...partLeaves, ...contactLeaves };

export const leafTypes = {
  'solvers/fast/direct/system.ts': ['System'],
  'solvers/fast/direct/tables.ts': ['Links', 'Rows'],
  'state/joints.ts': ['Parts'],
};
