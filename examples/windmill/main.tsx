// React Three Fiber: a paddle sweeps crates and marbles off a table.
import { Canvas } from '@react-three/fiber';
import type { Body } from 'kuula/3d';
import { CuboidCollider, type Instance, InstancedRigidBodies, Physics, RigidBody, useJoint } from 'kuula/react';
import { StrictMode, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

const MARBLES: Instance[] = Array.from({ length: 40 }, (_, key) => ({
  key,
  position: [2 * Math.cos(key), 1 + key / 8, 2 * Math.sin(key)],
}));

function Paddle({ speed }: { speed: number }) {
  const paddle = useRef<Body>(null);
  useJoint(null, paddle, {
    type: 'hinge',
    anchor: { x: 0, y: 0.35, z: 0 },
    axis: { x: 0, y: 1, z: 0 },
    motor: { speed, maxForce: 2000 },
  });
  return (
    <RigidBody ref={paddle} position={[0, 0.35, 0]} mass={50}>
      <mesh castShadow>
        <boxGeometry args={[7.6, 0.6, 0.2]} />
        <meshStandardMaterial color="#c8452c" />
      </mesh>
    </RigidBody>
  );
}

/** It jumps when it is clicked, and goes when it has fallen. */
function Crate({ x, z, onFall }: { x: number; z: number; onFall: () => void }) {
  const crate = useRef<Body>(null);
  const [fallen, setFallen] = useState(false);
  if (fallen) return null;
  return (
    <RigidBody
      ref={crate}
      position={[x, 0.4, z]}
      mass={2}
      onClick={() => crate.current?.applyImpulse({ x: 0, y: 12, z: 0 })}
      onIntersectionEnter={() => {
        setFallen(true);
        onFall();
      }}
    >
      <mesh castShadow>
        <boxGeometry args={[0.8, 0.8, 0.8]} />
        <meshStandardMaterial color="#e0a040" />
      </mesh>
    </RigidBody>
  );
}

function App() {
  const [fallen, setFallen] = useState(0);
  const [debug, setDebug] = useState(false);
  const [paused, setPaused] = useState(false);
  return (
    <>
      <header>
        <h1>Windmill</h1>
        <p>Click a crate to make it jump the paddle.</p>
        <output>Crates left: {4 - fallen}</output>
        <label>
          <input type="checkbox" checked={paused} onChange={() => setPaused(!paused)} /> Pause
        </label>
        <label>
          <input type="checkbox" checked={debug} onChange={() => setDebug(!debug)} /> Lines
        </label>
      </header>
      <Canvas shadows="percentage" camera={{ position: [0, 7, 9], fov: 45 }}>
        <ambientLight intensity={1.2} />
        <directionalLight position={[3, 8, 2]} intensity={2} castShadow />
        <Physics debug={debug} paused={paused}>
          <RigidBody type="static" colliders="hull">
            <mesh position={[0, -0.2, 0]} receiveShadow>
              <cylinderGeometry args={[4, 4, 0.4, 48]} />
              <meshStandardMaterial color="#4d8f7a" />
            </mesh>
          </RigidBody>
          <Paddle speed={0.7 + fallen / 4} />
          {[-2, 2].flatMap((x) =>
            [-2, 2].map((z) => <Crate key={`${x} ${z}`} x={x} z={z} onFall={() => setFallen((count) => count + 1)} />),
          )}
          <InstancedRigidBodies
            instances={MARBLES}
            colliders="ball"
            mass={0.1}
            onIntersectionEnter={({ target }) =>
              Object.assign(target.rigidBody, {
                position: { x: Math.random(), y: 5, z: 1 },
                velocity: { x: 0, y: 0, z: 0 },
              })
            }
          >
            <instancedMesh args={[undefined, undefined, MARBLES.length]} castShadow>
              <sphereGeometry args={[0.18]} />
              <meshStandardMaterial color="#3f6fd8" />
            </instancedMesh>
          </InstancedRigidBodies>
          <CuboidCollider sensor args={[50, 1, 50]} position={[0, -6, 0]} />
        </Physics>
      </Canvas>
    </>
  );
}

createRoot(document.querySelector('main') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
