// The point editor's tool and class, shared by all labs.

import { makeReactive } from "../../core/reactive.js";
import { Button } from "../common/button.jsx";
import { CLASS_TONES, ClassSymbol } from "../common/symbols.jsx";
import { useTranslator } from "../common/translator.jsx";

class PointToolState {
  /** @type {"place" | "spray" | "erase"} */
  tool = "place";
  label = 0;

  /** Return the selected class, or 0 if the lab has fewer classes. @param {number} classes */
  getLabel(classes) {
    return this.label < classes ? this.label : 0;
  }

  /** @param {number} label */
  selectClass(label) {
    this.label = label;
    if (this.tool === "erase") this.tool = "place";
  }

  /** @param {"place" | "spray" | "erase"} tool */
  toggleTool(tool) {
    this.tool = this.tool === tool ? "place" : tool;
  }
}

export const tools = makeReactive(new PointToolState());

/** @param {{block: SceneNode}} props */
export function PointTools({ block: { classes } }) {
  const { tool } = tools;
  const { translate } = useTranslator();
  const getClassLabel = (/** @type {string} */ tone) =>
    translate(classes ? "tool.class" : "tool.plain", { colour: translate(`colour.${tone}`) });
  return (
    <div class="point-tools">
      {(classes ? CLASS_TONES.slice(0, classes) : ["ink"]).map((tone, label) => (
        <Button
          key={tone}
          data-class={label}
          label={getClassLabel(tone)}
          aria-pressed={
            label === tools.getLabel(classes) && (classes ? tool !== "erase" : tool === "place")
          }
          onClick={() => (classes ? tools.selectClass(label) : tools.toggleTool("place"))}
        >
          <ClassSymbol tone={tone} />
        </Button>
      ))}
      {
        /** @type {const} */ (["spray", "erase"]).map((name) => (
          <Button
            key={name}
            data-tool={name}
            label={translate(`tool.${name}`)}
            aria-pressed={tool === name}
            icon={name}
            onClick={() => tools.toggleTool(name)}
          />
        ))
      }
    </div>
  );
}
