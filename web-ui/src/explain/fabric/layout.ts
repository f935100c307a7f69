import { type Fabric, type FabricNode, switchOf } from './fabric';

export interface Spot {
  x: number;
  y: number;
}

export interface Caption extends Spot {
  text: string;
  anchor: 'start' | 'middle' | 'end';
}

export interface Layout {
  heightPx: number;
  spots: Map<FabricNode, Spot>;
  /** The switches that have room for their names inside them. */
  named: Set<FabricNode>;
  /** The side of a switch that has not. */
  switchPx: number;
  captions: Caption[];
  /** The control point of the curve between two switches, which keeps it off those between them. */
  bend: (from: Spot, to: Spot) => Spot;
}

/** The width of a character of the drawing's labels. */
export const LETTER_PX = 6.2;

export const polar = ({ x, y }: Spot, angle: number, radius: number): Spot => ({
  x: x + radius * Math.cos(angle),
  y: y + radius * Math.sin(angle),
});

export const middle = (a: Spot, b: Spot): Spot => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** The hosts of each switch, in the switches' order. */
export function hostsBySwitch(fabric: Fabric): Map<FabricNode, FabricNode[]> {
  const hosts = new Map(fabric.switches.map((node) => [node, [] as FabricNode[]]));
  for (const host of fabric.hosts) {
    const parent = switchOf(fabric, host);
    if (parent) hosts.get(parent)?.push(host);
  }
  return hosts;
}

/** From -(n - 1) / 2 to (n - 1) / 2: a thing's place in a row that is centred on 0. */
export const offset = (index: number, all: readonly unknown[]) => index - (all.length - 1) / 2;
