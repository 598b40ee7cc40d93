/** The rows of a contact, which are the same as in the wide kernels. Unless `rollers.ts` follows them, they are fixed for the step. */
import { add } from '../../../lanes/arithmetic.ts';
import type { Lane } from '../../../lanes/graph.ts';
import { given, type Leaf } from '../../../lanes/scalar.ts';
import { AXES, dot, plus, scaled, tangentsOf } from '../../../lanes/vectors.ts';
import type { Scope } from '../../../state/places.kernel.ts';
import { pointsOf } from '../contacts/manifolds.kernel.ts';
import { patchOf, startingTwist } from '../contacts/patch.kernel.ts';
import { contactAt, extrasOf, recordOf } from '../memory/work.kernel.ts';
import { angularJacobian, type Jacobian, linearJacobian } from '../rows.kernel.ts';
import { rowAt, spread } from './places.kernel.ts';

const ON_CONTACT = 'rows: Rows, row: number, pairs: Pairs, pair: number, contacts: Contacts';

function setRow(scope: Scope, at: Lane, jacobian: Jacobian, force: Lane, coefficient: Lane, target: Lane = 0): void {
  const row = rowAt(scope, at);
  row.jacobian.set(spread(jacobian));
  row.factored.set(spread(jacobian));
  row.force.value = force;
  row.coefficient.value = coefficient;
  row.target.value = target;
}

/** A row for each point, then those of friction, and for several points in 3D one against twisting. */
const loadingContact = (several: boolean): Leaf<Scope> => ({
  parameters: ON_CONTACT,
  body(scope) {
    const contact = contactAt(scope, recordOf(scope, 'pair'));
    const points = pointsOf(scope).slice(0, several ? undefined : 1);
    const [normal, offset, first] = [contact.normal.get(), contact.offset.get(), given('row')];
    const [anchors, gaps] = [points.map(({ anchor }) => anchor.get()), points.map(({ gap }) => gap.value)];
    const pressures = points.map(({ force }) => force.value);
    const patch = patchOf(anchors, gaps, pressures, normal, contact.spread.value);
    const { shares, center, arm } = patch;
    anchors.forEach((anchor, i) => {
      setRow(
        scope,
        add(first, i),
        linearJacobian(normal, { a: plus(anchor, offset), b: anchor }),
        points[i].force.value,
        0,
      );
      rowAt(scope, first, i).value.value = gaps[i];
      rowAt(scope, first, i).share.value = shares[i];
    });
    // These take the place of points that are not there.
    const next = add(first, scope.pair('pair').pointCount.value);
    tangentsOf(normal).forEach((tangent, k) => {
      const [force, drift] = [contact.frictionForce, contact.drift].map((place) => dot(tangent, place.get()));
      const jacobian = linearJacobian(tangent, { a: plus(center, offset), b: center });
      setRow(scope, add(next, k), jacobian, force, contact.friction.value, drift);
    });
    if (several && scope.dimensions === 3)
      setRow(
        scope,
        add(next, 2),
        angularJacobian(scaled(normal, arm)),
        startingTwist(patch, contact.twistForce.value),
        contact.friction.value,
      );
  },
});

/** The rows against rolling, and in 3D one against spinning. */
const loadResistance: Leaf<Scope> = {
  parameters: ON_CONTACT,
  body(scope) {
    const [normal, extras] = [contactAt(scope, recordOf(scope, 'pair')).normal.get(), extrasOf(scope, 'pair')];
    (scope.dimensions === 2 ? [AXES[2]] : [...tangentsOf(normal), normal]).forEach((axis, k) => {
      const arm = k < 2 ? extras.rollingArm : extras.spinArm;
      setRow(scope, add(given('row'), k), angularJacobian(axis), dot(axis, extras.torque.get()), arm.value);
    });
  },
};

export const contactLeaves = { loadPoint: loadingContact(false), loadPoints: loadingContact(true), loadResistance };
