// One open lab: its values, code and tasks, and Python's response to them.
import { batch, computed } from "@preact/signals";
import { joinSources } from "../../core/code.js";
import { isEqual, shareUnchanged } from "../../core/equality.js";
import { allowsExposure, isPrivate } from "../../core/exposure.js";
import { Failure } from "../../core/failure.js";
import { mapValues } from "../../core/objects.js";
import { makeReactive } from "../../core/reactive.js";
import { saveFile } from "../../core/save-file.js";
import { decodeStored } from "../../core/wire.js";
import { site } from "../../runtime/site.js";
import { CodeEdits } from "./code-edits.js";
import { RequestScheduler } from "./request-scheduler.js";
import { TaskProgress } from "./task-progress.js";
import { LabValues } from "./values.js";

export class Session {
  tasks = new TaskProgress();
  /** @type {Notice | undefined} */
  notice;
  /** @type {(() => import("../../core/wire.js").Picture | undefined) | undefined} Set while the camera is on. */
  captureFrame;
  /** The user has paused a long computation. Its partial result stays. */
  isStopped = false;
  /** @type {Assignment | undefined} From a teacher's link. */
  assignment;
  /** @type {string | undefined} The file that is open beside the main plot. */
  openFile;
  /** The learner's written answers. */
  notes = "";
  /** @type {(lab: string, values: Values) => void} Opens another lab with `values`. */
  openInLab = () => {};
  /** @type {ReturnType<LabValues["getSnapshot"]> | undefined} Set while a prediction's setup replaces the values. */
  ownState;
  /** @type {Map<string, import("@preact/signals").ReadonlySignal>} By value name. */
  #valueSignals = new Map();
  /** @type {Values | undefined} The values as last loaded, before any change. */
  #loadedValues;

  /** @param {Declaration} lab @param {Language} language @param {Backend} python */
  constructor(lab, language, python) {
    this.lab = lab;
    this.language = language;
    this.python = python;
    this.values = new LabValues(lab, language);
    this.edits = new CodeEdits(lab.program);
    /** @type {LabResponse} */
    this.response = this.#decodePreview();
    this.scheduler = new RequestScheduler(lab, python, {
      getState: () => {
        const { values, code, edits, language, isStopped, response } = this;
        const { runCount } = edits;
        return { values: values.current, code, runCount, language, isStopped, response };
      },
      onResponse: (response, values, code) => this.#applyResponse(response, values, code),
      onInputError: (response, values) => this.#revertValues(response, values),
      onActionResponse: (response) => this.#applyActionResponse(response),
      onCodeCrash: () => this.stopCode({ key: "code.crashed" }),
    });
    makeReactive(this);
  }

  get state() {
    const { failure, codeError, answeredValues, isOutdated, pendingActions } = this.scheduler;
    if (failure) return "error";
    if (!answeredValues) return "preview";
    if (isOutdated || pendingActions.length) return "busy";
    return codeError && !this.lab.program ? "error" : "live";
  }

  /** The values without a prediction's temporary setup. These are stored and linked. */
  get ownValues() {
    return this.ownState?.current ?? this.values.current;
  }

  /** @returns {Achievements} */
  get achievements() {
    const { guesses, done } = this.tasks;
    const looks = [...this.values.looks];
    return { guesses: Object.fromEntries(guesses), done: Object.fromEntries(done), looks };
  }

  get failure() {
    return this.scheduler.failure;
  }

  /** @returns {Record<string, string>} The editable files' names, by their field in `Code`. */
  get editableFiles() {
    const { program, tabs, algorithm, code } = this.lab;
    if (program) return { source: tabs ? `${this.getValue(tabs)}.py` : code[0].name };
    return { ...(algorithm && code && { algorithm: code[0].name }), source: "experiment.py" };
  }

  /** @returns {Code | undefined} The code that Python runs instead of the lab's own. */
  get code() {
    const sources = this.#getSources("running");
    if (Object.keys(sources).length) return { ...sources, run: this.edits.runCount };
    return this.lab.program ? {} : undefined;
  }

  /** An editor's text differs from the code that the results come from. */
  get hasUnrunEdits() {
    return Object.values(this.editableFiles).some((file) => {
      const { draft, running } = this.edits.getEdit(file);
      // Run passes a program's original as `running` too.
      return draft !== running && (draft !== undefined || !this.lab.program);
    });
  }

  /** Return the build's listing of a file, once it is loaded. @param {string} file */
  findListing(file) {
    return this.lab.code.find(
      ({ name, language }) => name === file && (language ?? this.language) === this.language,
    );
  }

  /** @param {string} name */
  getParam(name) {
    return /** @type {Param} */ (this.lab.params.find((param) => param.name === name));
  }

  /** One signal per name, so that a component renders only for the values it reads. @param {string} name */
  getValue(name) {
    const valueSignal =
      this.#valueSignals.get(name) ??
      computed(() => this.values.current[name] ?? this.#derivedValues[name]);
    this.#valueSignals.set(name, valueSignal);
    return valueSignal.value;
  }

  /** @param {string} name */
  isHidden(name) {
    return Boolean(this.assignment?.hidden.includes(name));
  }

  /** A value is also locked if a locked value is derived from it. @param {string} name */
  isLocked(name) {
    if (!this.assignment) return false;
    if (this.ownState && !this.getParam(name)?.passing) return true;
    const { hidden, locked } = this.assignment;
    const dependents = this.lab.derived.filter(({ sources }) => sources.includes(name));
    const affected = [name, ...dependents.flatMap(({ names }) => names)];
    return affected.some((other) => hidden.includes(other) || locked.includes(other));
  }

  /** @param {Values} changes @param {unknown} [gesture] See `LabValues.applyChanges`. */
  setValues(changes, gesture) {
    const allowed = Object.entries(changes).filter(([name]) => !this.isLocked(name));
    batch(() => this.#applyChanges(Object.fromEntries(allowed), gesture));
  }

  /** For camera frames and played steps: the scene is not marked as outdated. @param {string} name @param {unknown} value */
  streamValue(name, value) {
    if (!allowsExposure(this.getParam(name), "stream")) return;
    batch(() => {
      const hasChanged = this.values.applyChanges({ [name]: value }, this.#derivedValues);
      if (hasChanged) this.scheduler.processRequests();
    });
  }

  /** Replace the learner's setup and achievements. @param {Setup} setup @param {Achievements} [achievements] */
  loadSetup({ values, code = {}, notes = "", assignment }, achievements) {
    batch(() => {
      this.tasks.clear();
      this.values.replaceAll(values, !assignment && !this.assignment, achievements?.looks ?? []);
      if (achievements) this.addAchievements(achievements);
      this.#loadedValues = this.values.current;
      this.edits.loadStored(code);
      Object.assign(this, { notes, assignment, isStopped: false, ownState: undefined });
      this.#invalidateCode();
    });
  }

  /** @param {Achievements} achievements */
  addAchievements(achievements) {
    batch(() => {
      this.tasks.addAchievements(achievements);
      this.values.addLooks(achievements.looks);
    });
  }

  /** @param {"undo" | "redo"} direction */
  stepHistory(direction) {
    if (this.ownState) return this.endPrediction();
    this.values.stepHistory(direction);
    this.#invalidateValues();
  }

  resetValues() {
    this.endPrediction();
    const { tabs } = this.lab;
    this.setValues({ ...this.#startValues, ...(tabs ? { [tabs]: this.getValue(tabs) } : {}) });
  }

  /** @param {{sets?: Values, action?: string} | SceneNode} button */
  pressButton({ sets, action }) {
    if (sets) this.setValues(sets);
    if (action) this.scheduler.enqueueAction({ action }, Object.keys(sets ?? {}));
  }

  /** Download the lab as a script or notebook. @param {"py" | "ipynb"} kind @param {"draft" | "running"} version */
  exportCode(kind, version) {
    const wheel = site.wheel && new URL(site.wheel, document.baseURI).href;
    const { source, algorithm } = this.#getSources(version);
    this.scheduler.enqueueAction({ export: kind, source: source || undefined, algorithm, wheel });
  }

  /** @param {Notice | undefined} notice */
  showNotice(notice) {
    this.notice = notice;
  }

  /** @param {TaskDeclaration} task */
  revealTask({ id, setup = {} }) {
    batch(() => {
      this.tasks.markRevealed(id);
      this.setStopped(false);
      if (this.assignment) this.ownState ??= this.values.getSnapshot();
      this.#applyChanges(setup); // A task that the teacher has chosen may set locked values.
      this.tasks.isStaged = true;
      if (this.state === "live") this.tasks.recordResponse(this.response);
    });
  }

  /** Restore the learner's values, if a prediction's setup has replaced them. */
  endPrediction() {
    if (!this.ownState) return;
    this.values.restoreSnapshot(this.ownState);
    this.ownState = undefined;
    this.tasks.isStaged = true; // A request for the setup may still be in flight.
    this.#invalidateValues();
  }

  /** Run the editors' texts. @param {string} file @param {string} original A program runs again even if unedited. */
  runCode(file, original) {
    const files = Object.values(this.editableFiles);
    const drafts = Object.fromEntries(files.map((name) => [name, this.edits.getEdit(name).draft]));
    this.edits.startRun({
      ...drafts,
      [file]: drafts[file] ?? (this.lab.program ? original : undefined),
    });
    this.isStopped = false;
    this.#invalidateCode();
  }

  /** Terminate the learner's code. Its source and output stay. @param {Notice} reason */
  stopCode(reason) {
    this.scheduler.interruptCode();
    for (const file of Object.values(this.editableFiles)) this.edits.stopRun(file);
    this.#invalidateValues();
    this.showNotice(reason);
  }

  /** @param {string} file */
  resetCode(file) {
    this.edits.resetFile(file);
    this.#invalidateCode();
  }

  /** @param {string} file */
  undoResetCode(file) {
    this.edits.undoReset(file);
    this.#invalidateCode();
  }

  /** Example texts follow `language`, unless the user has changed values. @param {Language} language */
  setLanguage(language) {
    this.language = language;
    if (this.values.setLanguage(language)) this.#invalidateValues();
  }

  /** @param {Pick<Declaration, "code" | "advice" | "previews">} extras */
  extendLab({ code, advice, previews }) {
    this.lab = { ...this.lab, code, advice, previews: { ...this.lab.previews, ...previews } };
    this.#updatePreview();
  }

  close() {
    this.scheduler.close();
    this.openFile = undefined;
    this.endPrediction();
  }

  /** @param {boolean} isStopped */
  setStopped(isStopped) {
    this.isStopped = isStopped;
    this.scheduler.retry();
  }

  /** Return the edited sources by their field in `Code`. @param {"draft" | "running"} version @returns {Code} */
  #getSources(version) {
    const sources = mapValues(this.editableFiles, (file) => this.edits.getEdit(file)[version]);
    return Object.fromEntries(Object.entries(sources).filter(([, text]) => text !== undefined));
  }

  get #startValues() {
    return { ...this.values.defaults, ...this.assignment?.start };
  }

  /** A derived value that the response lacks falls back to the value that was sent. */
  get #derivedValues() {
    const names = this.lab.derived.flatMap((group) => group.names);
    const [{ derived }, { answeredValues }] = [this.response, this.scheduler];
    return Object.fromEntries(names.map((name) => [name, derived[name] ?? answeredValues?.[name]]));
  }

  /** The teacher's own values and code solve no task. @param {Values} values */
  #isAssignmentStart(values) {
    if (!this.assignment || joinSources(this.code)) return false;
    const start = this.#startValues;
    const settings = this.lab.params.filter((param) => !(param.passing && isPrivate(param)));
    return settings.every(({ name }) => isEqual(values[name], start[name]));
  }

  /** @param {Values} changes @param {unknown} [gesture] */
  #applyChanges(changes, gesture) {
    const [{ source: file }, previous] = [this.editableFiles, this.values.current];
    if (!this.values.applyChanges(changes, this.#derivedValues, gesture)) return;
    this.tasks.isStaged = Boolean(this.ownState);
    this.isStopped &&= Object.keys(changes).every((name) => this.getParam(name)?.passing);
    if (file === this.editableFiles.source) this.#invalidateValues();
    else this.#invalidateCode();
    const isCleared = (/** @type {Param} */ { name }) =>
      previous[name]?.length !== 0 && previous[name] && this.values.current[name] === null;
    if (this.lab.params.some((param) => isPrivate(param) && !param.passing && isCleared(param))) {
      this.showNotice({ key: "replaced" });
    }
  }

  /** @param {any} response @param {Values} values @param {Code} [code] Those of the request. */
  #applyResponse(response, values, code) {
    if (response.scene) {
      // Python sends null for a derived value that it has sent before.
      for (const name in response.derived) response.derived[name] ??= this.response.derived[name];
      this.response = shareUnchanged(this.response, response);
      this.tasks.recordResponse(response, this.#isAssignmentStart(values));
    }
    if (this.scheduler.codeError) return;
    for (const [field, file] of Object.entries(this.editableFiles))
      this.edits.confirmRun(file, code?.[/** @type {"source" | "algorithm"} */ (field)]);
  }

  /** @param {any} response */
  #applyActionResponse({ input_error: inputError, download, handover, changes }) {
    if (inputError) return this.showNotice(inputError);
    if (download) saveFile(String(download.name), download.contents.bytes);
    if (handover) this.openInLab(handover.lab, handover.values);
    this.setValues(changes ?? {});
  }

  /** Return to values that Python accepts. @param {any} response @param {Values} rejected */
  #revertValues({ input_error: inputError, name = "" }, rejected) {
    const [{ defaults }, { answeredValues }] = [this.values, this.scheduler];
    if (rejected === defaults || rejected === answeredValues) {
      throw new Failure("python", JSON.stringify(inputError));
    }
    const canResetOne = name in defaults && rejected[name] !== defaults[name];
    const fallback = canResetOne ? { ...rejected, [name]: defaults[name] } : defaults;
    this.values.current = answeredValues ?? fallback;
    this.notice ??= { ...inputError, isFromLink: rejected === this.#loadedValues };
  }

  #invalidateCode() {
    this.scheduler.interruptCode();
    this.scheduler.clearOutput();
    this.#invalidateValues();
  }

  #invalidateValues() {
    this.#updatePreview();
    this.scheduler.invalidate();
    this.notice = undefined;
  }

  #updatePreview() {
    if (this.scheduler.answeredValues) return;
    this.response = shareUnchanged(this.response, this.#decodePreview());
  }

  #decodePreview() {
    const { params, tabs, previews } = this.lab;
    const choices = params.filter(({ name, type }) => name === tabs || type === "Language");
    const key = choices.map(({ name }) => this.values.current[name]).join();
    return decodeStored(previews[key] ?? Object.values(previews)[0]);
  }
}
