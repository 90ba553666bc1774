// Schedules a lab's requests to Python: one in flight, always for the latest values and code.
import { batch } from "@preact/signals";
import { joinSources } from "../../core/code.js";
import { isEqual } from "../../core/equality.js";
import { Failure } from "../../core/failure.js";
import { makeReactive } from "../../core/reactive.js";

const REFINE_DELAY_MS = 150;
const NEXT_CHANGE_TIMEOUT_MS = 60;
const MAX_OUTPUT_LENGTH = 20_000;

/**
 * @typedef {object} Client The scheduler reads the client's state, and reports back by callback.
 * @property {() => {values: Values, code?: Code, runCount: number, language: Language,
 *   isStopped: boolean, response: LabResponse}} getState
 * @property {(response: any, values: Values, code?: Code) => void} onResponse
 * @property {(response: any, values: Values) => void} onInputError May throw a `Failure`.
 * @property {(response: any) => void} onActionResponse
 * @property {() => void} onCodeCrash
 */

export class RequestScheduler {
  /** @type {Failure | undefined} */
  failure;
  /** @type {CodeError | undefined} The error in the learner's code. */
  codeError;
  /** What that code has printed since Run. */
  printedText = "";
  /** @type {Values | undefined} The values of the last response; undefined during the preview. */
  answeredValues;
  /** @type {{request: Partial<LabRequest>, values: Values, inputs: Values}[]} */
  pendingActions = [];
  isOutdated = false;
  isRequesting = false;
  isRunningCode = false;
  #isOpen = false;
  /** @type {Code | undefined} */
  #answeredCode;
  /** @type {Code | undefined} */
  #codeInFlight;
  #refineTimer = 0;
  #needsRefinement = false;
  /** The last response was for changed values, as during a drag. */
  #followsChange = false;
  #endWait = () => {};
  #lab;
  #python;
  #client;

  /** @param {Declaration} lab @param {Backend} python @param {Client} client */
  constructor(lab, python, client) {
    this.#lab = lab;
    this.#python = python;
    this.#client = client;
    makeReactive(this);
  }

  /** Python has nothing left to compute for the current values. */
  get isIdle() {
    return !this.isRequesting || (this.#isAnswered && this.#client.getState().response.finished);
  }

  open() {
    this.#isOpen = true;
    this.retry();
  }

  close() {
    this.#isOpen = false;
    this.interruptCode();
  }

  retry() {
    this.failure = undefined;
    this.processRequests();
  }

  /** Mark the last response as outdated if values or code differ from it, and request another. */
  invalidate() {
    this.isOutdated = !this.#isAnswered;
    // Other values may avoid a Python exception. All other failures wait for `retry`.
    if (this.failure?.kind === "python") this.failure = undefined;
    this.processRequests();
  }

  /**
   * @param {Partial<LabRequest>} request
   * @param {string[]} [inputNames] Values set for this action, which no earlier one may replace.
   */
  enqueueAction(request, inputNames = []) {
    const { values } = this.#client.getState();
    const inputs = Object.fromEntries(inputNames.map((name) => [name, values[name]]));
    this.pendingActions = [...this.pendingActions, { request, values, inputs }];
    this.processRequests();
  }

  interruptCode() {
    if (!this.isRunningCode) return;
    this.#python.stop();
    this.#answeredCode = { run: -1 }; // Forces a request, which starts the next worker early.
  }

  clearOutput() {
    this.printedText = "";
    this.codeError = undefined;
  }

  /** Send requests until the response is current. A call during the loop only ends its wait. */
  async processRequests() {
    this.#endWait();
    if (this.isRequesting || this.failure) return;
    this.isRequesting = true;
    clearTimeout(this.#refineTimer);
    while (this.#isOpen && !this.failure) {
      const { response, isStopped } = this.#client.getState();
      const [action] = this.pendingActions;
      const hasEnded = response.finished || isStopped || Boolean(this.codeError);
      const isCurrent = this.#isAnswered && hasEnded;
      this.#needsRefinement &&= isCurrent;
      if (isCurrent && !this.#needsRefinement && !action) break;
      if (this.#followsChange && this.#isAnswered && !action) {
        await this.#waitForNextChange();
        continue;
      }
      try {
        // No `await` between applying a response and the next request: Python computes while the
        // page renders.
        batch(await (action ? this.#requestAction(action) : this.#requestScene()));
      } catch (error) {
        this.#handleFailure(Failure.from(error));
      }
      this.isRunningCode = false;
      this.#codeInFlight = undefined;
    }
    this.isRequesting = false;
    if (this.#client.getState().response.scene.rough && this.#isOpen && !this.codeError) {
      this.#refineTimer = window.setTimeout(() => {
        this.#needsRefinement = true;
        this.processRequests();
      }, REFINE_DELAY_MS);
    }
  }

  get #isAnswered() {
    const { values, code } = this.#client.getState();
    return values === this.answeredValues && isEqual(code, this.#answeredCode);
  }

  /** Resuming unfinished work at once would delay a drag's next change by a whole time slice. */
  #waitForNextChange() {
    this.#followsChange = false;
    return new Promise((resolve) => {
      this.#endWait = () => resolve(undefined);
      setTimeout(resolve, NEXT_CHANGE_TIMEOUT_MS);
    });
  }

  /** @param {Failure} failure */
  #handleFailure(failure) {
    if (failure.kind === "stopped") return;
    const isCodeCrash = this.isRunningCode && ["crash", "python"].includes(failure.kind);
    if (isCodeCrash) this.#client.onCodeCrash();
    else this.failure = failure;
  }

  /** @param {() => Partial<LabRequest> & {values: Values}} getFields Called when Python is ready. */
  #sendRequest(getFields) {
    // A program's output starts anew with each request. A lab's adds up, and loses its beginning.
    const previousText = this.#lab.program ? "" : this.printedText.slice(-MAX_OUTPUT_LENGTH);
    const buildRequest = () => {
      const { code } = this.#client.getState();
      this.#codeInFlight = code;
      this.isRunningCode = Boolean(joinSources(code));
      return { lab: this.#lab.id, code, ...getFields() };
    };
    return this.#python.ask(buildRequest, this.#lab.packs, (output) => {
      if (this.#codeInFlight?.run !== this.#client.getState().runCount) return;
      this.printedText = previousText + output;
    });
  }

  /** Return a function that applies the response. @param {RequestScheduler["pendingActions"][0]} action */
  async #requestAction({ request, values }) {
    const fields = { ...request, values, language: this.#client.getState().language };
    const response = await this.#sendRequest(() => fields).catch((error) => {
      // The same action would raise the same exception again.
      if (error.kind === "python") this.pendingActions = this.pendingActions.slice(1);
      throw error;
    });
    return () => {
      this.pendingActions = this.pendingActions.slice(1).map((action) => ({
        ...action,
        values: { ...action.values, ...response.changes, ...action.inputs },
      }));
      this.codeError = response.code_error ?? this.codeError;
      this.#client.onActionResponse(response);
    };
  }

  /** Return a function that applies the response. */
  async #requestScene() {
    let { values } = this.#client.getState();
    const isInteractive = !this.#needsRefinement;
    this.#needsRefinement = false;
    const response = await this.#sendRequest(() => {
      const state = this.#client.getState(); // Loading can take seconds, so read it again.
      values = state.values;
      return { values, is_interactive: isInteractive, is_stopped: state.isStopped };
    });
    return () => {
      if (response.input_error) {
        this.#client.onInputError(response, values);
        this.isOutdated = !this.#isAnswered;
        return;
      }
      this.codeError = response.code_error ?? response.scene.code_error;
      this.#followsChange = Boolean(this.answeredValues) && values !== this.answeredValues;
      this.answeredValues = values;
      this.#answeredCode = this.#codeInFlight;
      if (this.#isAnswered) this.isOutdated = false;
      this.#client.onResponse(response, values, this.#answeredCode);
      if (this.codeError?.is_out_of_memory) this.#python.stop();
    };
  }
}
