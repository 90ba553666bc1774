// The data that the build and Python give the page. Python's classes are the reference:
// pyml/params for values, pyml/scene for what is drawn.

declare const PYODIDE_ABI: string;

type Language = "en" | "de";
type Texts = Record<string, string>;
type Values = Record<string, any>;
type Words = any;
/** A block, mark or input: one of pyml/scene's classes, named by `type`. */
type SceneNode = { type: string } & Record<string, any>;
type Param = SceneNode & { name: string; default?: any; passing: boolean; exposure: Exposure };
type Scale = import("d3-scale").ScaleContinuousNumeric<number, number>;
type Scales = { x: Scale; y: Scale };
type Position = { x: number; y: number };
type ByteProgress = { received: number; total: number };
type Area = Position & { width: number; height: number };
type Exposure = "stream" | "memory" | "storage_on_request" | "storage" | "link_on_request" | "link";
type Translator = import("./components/common/translator.jsx").Translator;
type WorkRouter = import("./state/work/work-router.js").WorkRouter;
type Session = import("./state/lab/session.js").Session;
type Children = import("preact").ComponentChildren;

type SiteFile = { url: string; integrity: string; size: number };

type LabEntry = {
  id: string;
  chapter: string;
  declaration: SiteFile;
  /** The first pictures of the other tabs, and the files that the experiment imports. */
  more: SiteFile;
  cover: SiteFile;
  introduces: string | null;
  points: string[];
  tasks: number;
  needsLibraries: boolean;
  carried: Record<string, string>;
} & Record<Language, SiteFile & { title: string; summary: string }>;

/** An exercise is shown as a lab. Its entry holds the contents that a lab has in files. */
type ExerciseEntry = { id: string; declaration: Declaration; cover: StoredResponse } & Record<
  Language,
  Texts
>;
type PageEntry = LabEntry | ExerciseEntry;

type PackFields = { id: string; unpackedSize: number; needs: string[]; preload?: string };

interface Site {
  version: string;
  texts: Record<Language, Texts>;
  chapters: string[];
  kinds: string[];
  labs: LabEntry[];
  exercises: SiteFile;
  packs: Record<string, SiteFile & PackFields>;
  unpacker: SiteFile;
  worker: SiteFile;
  sandbox: string;
  editor: SiteFile;
  qr: SiteFile;
  licences: SiteFile;
  wheel?: string;
  release: string;
  pages: Record<string, Record<Language, SiteFile>>;
  versions: Record<string, string>;
}

/** A response that the build has precomputed. */
type StoredResponse = { message: string; blob: string };

interface TaskDeclaration {
  id: string;
  options?: string[];
  setup?: Values;
  /** The values that one solution changes. */
  needs?: string[];
}

interface Declaration {
  id: string;
  params: Param[];
  tabs: string | null;
  program: boolean;
  presets: Record<string, Values>;
  derived: { names: string[]; sources: string[] }[];
  tasks: TaskDeclaration[];
  packs: string[];
  algorithm: { suggestion: string } | null;
  exercises?: string[];
  /** The texts for errors in code. A program's page has them among its own texts. */
  advice?: Record<Language, Texts>;
  /** The first is the file that the editor opens. A starter has a version for each language. */
  code: { name: string; html: string; language?: Language }[];
  previews: Record<string, StoredResponse>;
}

/** The learner's code, if there is any, and how many times Run has been pressed. */
type Code = { source?: string; algorithm?: string; run?: number };

/** See pyml/bridge/handler.py. */
interface LabRequest {
  lab: string;
  values: Values;
  code?: Code;
  is_interactive?: boolean;
  is_stopped?: boolean;
  action?: string;
  language?: Language;
  export?: "py" | "ipynb";
  source?: string;
  algorithm?: string;
  wheel?: string;
}

/** The interface of a session's Python: the page's worker or a notebook's kernel. */
interface Backend {
  readonly progress?: ByteProgress;
  ask(
    buildRequest: () => LabRequest,
    packs: string[],
    onOutput?: (all: string) => void,
  ): Promise<any>;
  stop(): void;
}

/** See pyml/execution/code_errors.py. */
type CodeError = {
  traceback: string;
  file?: string;
  line?: number;
  hint?: Words;
  is_out_of_memory: boolean;
};

type NoticeAction = { key: string; onClick: () => void };
type Notice = { key: string; args?: Values; action?: NoticeAction; isFromLink?: boolean };

/** A teacher's assignment in a link. */
interface Assignment {
  /** See `identifyAssignment`. A link that a teacher shares has none yet. */
  id?: string;
  text: string;
  hidden: string[];
  locked: string[];
  tasks: string[];
  /** Each pupil gets a seed of their own. */
  ownSeed: boolean;
  /** The values that Reset goes back to. */
  start?: Values;
}

/** A person who works on this device. Only their own saved file takes this anywhere else. */
interface Learner {
  id: string;
  name: string;
  /** Their seeds in assignments follow from this. */
  seed: string;
  keepsSnapshots?: boolean;
  /** The name of the imported file, shown if `name` is empty. */
  fileName?: string;
  /** They own the records of version 1, which had no learners. */
  isFirst?: boolean;
}

/** Solved tasks, predictions, and a fingerprint of each look at the test set. */
interface Achievements {
  guesses: Record<string, string>;
  done: Record<string, { verdict: true | string; facts: Values }>;
  looks: string[];
}

type StoredCode = { text: string; runs: boolean; isDiscarded?: boolean };

/** A learner's values, code and notes in a lab. */
interface Setup {
  values: Values;
  code?: Record<string, StoredCode>;
  notes?: string;
  assignment?: Assignment;
}

/** One branch of a learner's work in a lab. A link or a conflicting tab starts a new one. */
interface Work extends Setup {
  version: number;
  lab: string;
  id: string;
  saved: number;
  writer?: string; // The id of the tab that saved it.
  isRestored?: boolean; // Imported from a file.
  snapshots?: Values;
}

/** Append-only achievements of one learner, lab and assignment. */
type Progress = Achievements & { version: number; lab: string; assignmentId: string };
type Records = { works: Work[]; progress: Progress[] };

interface LabResponse {
  scene: {
    stage: SceneNode;
    side: (SceneNode | null)[];
    facts: Values;
    rough: boolean;
    progress?: number;
    code_error?: CodeError;
  };
  finished: boolean;
  derived: Values;
  steps: Record<string, { shown: number; last: number | null }>;
  tasks: Record<string, boolean | string | null>;
}
