/** A body lasts for as long as its component. React also ends layout effects while Suspense hides one, but not insertion effects. */
import { type Ref, useInsertionEffect, useLayoutEffect } from 'react';

export function useEnd(owner: { unmount(): void }): void {
  useInsertionEffect(() => () => owner.unmount(), [owner]);
}

/** Gives a ref what `read` gives after each render. */
export function useExposed<Value>(ref: Ref<Value | null> | undefined, read: () => Value | null): void {
  useInsertionEffect(() => () => void (ref && 'current' in ref && Object.assign(ref, { current: null })), [ref]);
  useLayoutEffect(() => void (ref && 'current' in ref && Object.assign(ref, { current: read() })));
  useLayoutEffect(() => {
    if (typeof ref !== 'function') return;
    ref(read());
    return () => void ref(null);
  }, [ref]);
}
