// What the server sends. `src/front/web/scene/model.rs` says what each part means.

interface Frame {
  round: number;
  rounds: number;
  lines: number;
  isOver: boolean;
  sides: Side[];
  order: string[];
  attack: Attack | null;
  fallen: Card[];
  house: string[];
  kharnages: string[];
  question: Question | null;
  emblems: { score: string; token: string; destruction: string };
}

interface Side {
  seat: string;
  label: string;
  faction: string;
  colour: string;
  banner: Card;
  score: number | null;
  destruction: number | null;
  domination: number;
  tokens: number;
  prizes: [domination: number, destruction: number][];
  isActive: boolean;
  isAsked: boolean;
  isWinner: boolean;
  army: Stack[];
  unlisted: number;
  lost: { card: Card; line: number }[];
  battle: Card | null;
  initiative: number | null;
  hand: Card[];
  laid: Card[];
  piles: Pile[];
  offer: number | null;
  refusal: string | null;
}

interface Card {
  face: string;
  copies: number;
  notes: string[];
  isSecret: boolean;
  offer: number | null;
  refusal: string | null;
  word: string | null;
  zone: string | null;
}

interface Stack {
  card: Card;
  line: number;
  defence: Value;
  icons: Value[];
  isNew: boolean;
}

interface Value {
  name: string;
  face: string;
  now: number | null;
  printed: number;
}

interface Pile {
  name: string;
  count: number;
  face: string;
  cards: Card[];
}

interface Attack {
  kind: string;
  face: string;
  attacker: string;
  target: string | null;
  points: number;
  text: string;
}

interface Question {
  seat: string;
  kind: string;
  text: string;
  offers: Offer[];
}

interface Offer {
  label: string;
  details: string[];
  face: string | null;
  price: number | null;
  isPass: boolean;
  line: string | null;
}

interface Line {
  text: string;
  depth: number;
  kind: string;
  seat: string | null;
  face: string | null;
  isNew: boolean;
}

type Faces = Record<string, { name: string; rules: string[] }>;

interface Sitter {
  name: string;
  isBot: boolean;
}

interface Scene {
  frame: Frame;
  log: Line[];
  faces: Faces;
  sitters: Sitter[];
}

interface Words {
  language: string;
  patterns: Record<string, string>;
  choices?: { code: string; name: string }[];
}

interface SeatState extends Scene {
  seat: string;
  ticket: string | null;
  isPaused: boolean;
  comments: string[];
}

interface DeskScene extends Scene {
  ticket: string;
  heading: string;
  timeline: { at: number; steps: string[] };
}

interface DesignerState {
  view: string;
  notice: { text: string; isFault: boolean; number: number } | null;
  table: Scene | DeskScene | null;
  gallery: Gallery | null;
  playtests: Playtest[];
  troubles: { playtest: string; text: string }[];
  isLocal: boolean;
}

interface Gallery {
  factions: Faction[];
  neutral: string | null;
  faults: string;
  faces: Faces;
}

interface Faction {
  id: string;
  name: string;
  colour: string;
  face: string;
  isNeutral: boolean;
  cards: { face: string; word: string; count: number; zones: string[] }[];
}

interface Playtest {
  name: string;
  round: number;
  rounds: number;
  isOver: boolean;
  trouble: string | null;
  file: string | null;
  seats: Place[];
  comments: { seat: number; round: number; text: string }[];
}

interface Place {
  seat: string;
  label: string;
  faction: string;
  factionId: string;
  name: string;
  bot: string | null;
  link: string;
  isHere: boolean;
  isAsked: boolean;
  isWinner: boolean;
  score: number | null;
}

interface Reply {
  text: string;
  isFault: boolean;
}

/** What `kharnage replay` puts in its page. A number in a step's frame is an index into `parts`. */
interface Film {
  title: string;
  stop: string | null;
  words: Words;
  sitters: Sitter[];
  steps: {
    line: string;
    frame: Omit<Frame, "sides" | "fallen"> & { sides: number[]; fallen: number };
    log: [start: number, news: number, end: number];
  }[];
  parts: string[];
  log: Line[];
  faces: Faces;
  pictures: Record<string, string>;
}

// The page's own.

/** A scene, and what can be done at it. */
interface Table extends Scene {
  /** The seat that is nearest, and whose hand is held. */
  me: string | null;
  /** Gives the answer of that index. */
  answer?: (offer: number) => void;
  tools?: Tools;
}

/** What the designer has besides. */
interface Tools {
  why: (query: string) => void;
  editSide: (side: Side) => void;
  /** More for the enlarged card. */
  about: (card: Card) => Child;
}

interface Props {
  key?: string;
  style?: Record<string, string | number>;
  onclick?: (event: MouseEvent) => void;
  onkeydown?: (event: KeyboardEvent) => void;
  onpointermove?: (event: PointerEvent) => void;
  [name: string]: unknown;
}

interface Tag {
  name: string;
  props: Props;
  children: (Tag | string)[];
}

type Child = Tag | string | number | null | undefined | false | Child[];
