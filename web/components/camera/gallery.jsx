// The snapshots of each class: collect, delete, rename, and add classes.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Button, IconButton } from "../common/button.jsx";
import { useSession } from "../common/session-context.js";
import { CLASS_TONES, ClassSymbol } from "../common/symbols.jsx";
import { useTranslator } from "../common/translator.jsx";
import { PhotoButton, PictureCanvas } from "./capture.jsx";

/** @typedef {import("../../core/wire.js").Picture} Picture */
/** @typedef {[string, Picture[]][]} Classes */

const HOLD_DELAY_MS = 350;
const HOLD_INTERVAL_MS = 150;
const MAX_NAME_LENGTH = 24;

/** @type {WeakSet<Picture>} */
const examples = new WeakSet();
const isOwn = (/** @type {Picture} */ picture) => !examples.has(picture);

/**
 * Return the classes without the example pictures, which would bias a model of real ones.
 * @param {Session} session @param {string} name @returns {Classes}
 */
export function getOwnClasses(session, name) {
  return getClasses(session, name).map(([key, pictures]) => [key, pictures.filter(isOwn)]);
}

/** @param {Session} session @param {string} name */
export const hasExamples = (session, name) =>
  getClasses(session, name).some(([, pictures]) => !pictures.every(isOwn));

/** @param {Session} session */
export function notifyExamplesRemoved(session) {
  const action = { key: "undo", onClick: () => session.stepHistory("undo") };
  session.showNotice({ key: "camera.examples_gone", action });
}

/** @param {Session} session @param {string} name @returns {Classes} */
function getClasses(session, name) {
  for (const [, pictures] of session.response.derived[name] ?? []) {
    for (const picture of pictures) examples.add(picture);
  }
  return session.getValue(name);
}

/** @param {{block: SceneNode}} props */
export function Gallery({ block }) {
  const session = useSession();
  const { translate, hasKey } = useTranslator();
  const { limit, class_limit: classLimit } = session.getParam(block.snapshots);
  const isLocked = session.isLocked(block.snapshots);
  const readClasses = () => getClasses(session, block.snapshots);
  const readOwnClasses = () => getOwnClasses(session, block.snapshots);
  /** @param {Classes} classes @param {unknown} [gesture] */
  const writeClasses = (classes, gesture) =>
    session.setValues({ [block.snapshots]: classes }, gesture);
  /** @param {string} key */
  const getLabel = (key) => (hasKey(`class.${key}`) ? translate(`class.${key}`) : key);
  /** @param {string} name */
  const isTaken = (name) => readClasses().some(([key]) => key === name || getLabel(key) === name);

  /** @param {number} classIndex @param {Picture[]} added @param {Classes} classes @param {unknown} [gesture] */
  function addPictures(classIndex, added, classes, gesture) {
    if (!classes[classIndex]) return;
    const [key, pictures] = classes[classIndex];
    const hadExamples = hasExamples(session, block.snapshots);
    writeClasses(classes.with(classIndex, [key, [...pictures, ...added].slice(0, limit)]), gesture);
    if (hadExamples && !hasExamples(session, block.snapshots)) notifyExamplesRemoved(session);
    const isFull = pictures.length + added.length > limit;
    if (isFull) session.showNotice({ key: "gallery.full", args: { limit } });
  }

  /** @param {number} classIndex @param {unknown} gesture */
  function takeSnapshot(classIndex, gesture) {
    const picture = session.captureFrame ? session.captureFrame() : session.getValue(block.frame);
    if (!picture) return;
    const isExample = !session.captureFrame && session.values.current[block.frame] === null;
    if (isExample) examples.add(picture);
    addPictures(classIndex, [picture], isExample ? readClasses() : readOwnClasses(), gesture);
  }

  /** @param {number} classIndex @param {HTMLInputElement} input */
  function renameClass(classIndex, input) {
    const name = input.value.trim();
    const [key, pictures] = readClasses()[classIndex];
    if (name && !isTaken(name))
      return writeClasses(readClasses().with(classIndex, [name, pictures]));
    input.value = getLabel(key);
    if (name && name !== input.value) session.showNotice({ key: "gallery.taken", args: { name } });
  }

  function addClass() {
    let number = readClasses().length + 1;
    while (isTaken(translate("gallery.new_name", { number }))) number++;
    writeClasses([...readClasses(), [translate("gallery.new_name", { number }), []]]);
  }

  return (
    <fieldset class="gallery" style={{ "--grow": block.grow }} disabled={isLocked}>
      {readClasses().map(([key, pictures], classIndex) => {
        const name = getLabel(key);
        const setPictures = (/** @type {Picture[]} */ next) =>
          writeClasses(readClasses().with(classIndex, [key, next]));
        const removeClass = () => writeClasses(readClasses().toSpliced(classIndex, 1));
        return (
          <div key={classIndex} class={`gallery-class tone-${CLASS_TONES[classIndex]}`}>
            <div class="gallery-head">
              <ClassSymbol tone={CLASS_TONES[classIndex]} />
              <NameField name={name} onChange={(input) => renameClass(classIndex, input)} />
              <HoldButton
                label={translate("gallery.snapshot", { name })}
                count={pictures.length}
                onTrigger={(gesture) => takeSnapshot(classIndex, gesture)}
              />
              <PhotoButton
                class="icon-button"
                size={session.getParam(block.frame).size}
                multiple
                label={translate("gallery.photos", { name })}
                onPictures={(photos) => addPictures(classIndex, photos, readOwnClasses())}
              />
              <IconButton
                icon={pictures.length ? "bin" : "cross"}
                label={translate(pictures.length ? "gallery.clear" : "gallery.remove", { name })}
                onClick={pictures.length ? () => setPictures([]) : removeClass}
              />
            </div>
            <div class="snapshots">
              {pictures.length === 0 && <p class="note">{translate("gallery.empty")}</p>}
              {pictures
                .map((picture, index) => (
                  <Button
                    key={index}
                    aria-label={translate("gallery.delete", { name, number: index + 1 })}
                    data-link={`snapshot-${classIndex}-${index}`}
                    data-near={block.lit.includes(`snapshot-${classIndex}-${index}`) || undefined}
                    onClick={() => setPictures(pictures.toSpliced(index, 1))}
                  >
                    <PictureCanvas picture={picture} />
                  </Button>
                ))
                .reverse()}
            </div>
          </div>
        );
      })}
      {readClasses().length < classLimit && (
        <Button class="quiet" action="add-class" icon="plus" onClick={addClass}>
          {translate("gallery.add")}
        </Button>
      )}
    </fieldset>
  );
}

/** @param {{name: string, onChange: (input: HTMLInputElement) => void}} props */
function NameField({ name, onChange }) {
  const { translate } = useTranslator();
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  // Uncontrolled, so that a camera frame does not overwrite the text being typed.
  useLayoutEffect(() => {
    if (input.current) input.current.value = name;
  }, [name]);
  return (
    <input
      ref={input}
      type="text"
      maxLength={MAX_NAME_LENGTH}
      aria-label={translate("gallery.name")}
      onChange={(event) => onChange(event.currentTarget)}
    />
  );
}

/**
 * Fires once per tap or key press, and repeatedly while held.
 * @param {{label: string, count: number, onTrigger: (gesture: unknown) => void}} props
 */
function HoldButton({ label, count, onTrigger }) {
  const session = useSession();
  const timer = useRef(0);
  const stopRepeat = () => clearTimeout(timer.current);
  useEffect(() => stopRepeat, []);

  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    if (event.button !== 0) return;
    const gesture = {};
    /** @param {number} delay */
    function trigger(delay) {
      onTrigger(gesture);
      if (session.captureFrame) timer.current = window.setTimeout(trigger, delay, HOLD_INTERVAL_MS);
    }
    stopRepeat();
    trigger(HOLD_DELAY_MS);
  }

  return (
    <Button
      class="icon-button shutter"
      aria-label={`${label}: ${count}`}
      title={label}
      icon="camera"
      onPointerDown={onPointerDown}
      onPointerUp={stopRepeat}
      onPointerLeave={stopRepeat}
      onPointerCancel={stopRepeat}
      onContextMenu={(event) => event.preventDefault()}
      onClick={(event) => event.detail === 0 && onTrigger(undefined)}
    >
      <span class="count">{count}</span>
    </Button>
  );
}
