// Renders a scene's blocks; see pyml/scene/blocks.py.

import { useEffect, useRef, useState } from "preact/hooks";
import { addListeners } from "../../core/events.js";
import { Camera } from "../camera/camera.jsx";
import { Gallery } from "../camera/gallery.jsx";
import { Button } from "../common/button.jsx";
import { Icon } from "../common/icons.jsx";
import { memo } from "../common/memo.jsx";
import { useTranslator } from "../common/translator.jsx";
import { Buttons, Presets } from "../controls/buttons.jsx";
import { Carry } from "../controls/carry.jsx";
import { Controls } from "../controls/controls.jsx";
import { PointTools } from "../inputs/point-tools.jsx";
import { FORM_BLOCKS } from "./forms.jsx";
import { Plot } from "./plot.jsx";
import { PROGRAM_BLOCKS } from "./program.jsx";
import { READOUT_BLOCKS } from "./readouts.jsx";

/** @param {{block: SceneNode}} props */
function Row({ block }) {
  return (
    <div class={`row ${block.stay ? "stay" : ""}`} style={{ "--grow": block.grow }}>
      <Blocks blocks={block.children} />
    </div>
  );
}

/** @param {{block: SceneNode}} props */
function Column({ block }) {
  return (
    <div class="column" data-snug={block.grow === 0} style={{ "--grow": block.grow }}>
      <Blocks blocks={block.children} />
    </div>
  );
}

/** @param {{block: SceneNode}} props */
function Panel({ block }) {
  const { renderText } = useTranslator();
  return (
    <section
      class="panel"
      data-first={block.first}
      data-main={block.main}
      data-snug={block.grow === 0}
      style={{ "--grow": block.grow }}
    >
      <h2>{renderText(block.title)}</h2>
      <Blocks blocks={block.children} />
    </section>
  );
}

/** @param {{block: SceneNode}} props */
function Drawer({ block }) {
  const { renderText } = useTranslator();
  const [isOpen, setOpen] = useState(false);
  const drawer = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    if (!isOpen) return;
    /** @param {Event} event */
    const closeFromOutside = (event) =>
      drawer.current?.contains(/** @type {Node} */ (event.target)) || setOpen(false);
    return addListeners(window, {
      pointerdown: closeFromOutside,
      focusin: closeFromOutside,
      keydown: (event) => event.key === "Escape" && setOpen(false),
    });
  }, [isOpen]);
  return (
    <div class="drawer" ref={drawer}>
      <Button aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {renderText(block.label)}
        <Icon name="down" />
      </Button>
      {isOpen && (
        <div class="drawer-content">
          <Blocks blocks={block.children} />
        </div>
      )}
    </div>
  );
}

/** @param {{block: SceneNode}} props */
function Form({ block }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be in reach of the keyboard.
    <div class="form scrolls" data-wide={block.wide} style={{ "--grow": block.grow }} tabIndex={0}>
      <Blocks blocks={block.children} />
    </div>
  );
}

/** @type {Record<string, import("preact").FunctionComponent<{block: SceneNode}>>} */
const COMPONENTS = {
  Row,
  Column,
  Panel,
  Plot,
  Controls,
  Presets,
  Buttons,
  Camera,
  Gallery,
  Drawer,
  PointTools,
  Carry,
  Form,
  ...READOUT_BLOCKS,
  ...FORM_BLOCKS,
  ...PROGRAM_BLOCKS,
};

const Block = memo((/** @type {{block: SceneNode}} */ { block }) => {
  const Component = COMPONENTS[block.type];
  return <Component block={block} />;
});

/** @param {{blocks: (SceneNode | null)[]}} props */
export function Blocks({ blocks }) {
  return <>{blocks.map((block, index) => block && <Block key={index} block={block} />)}</>;
}
