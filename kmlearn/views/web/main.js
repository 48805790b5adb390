// The entry module: registers the custom elements. assets.py bundles it with its imports.

import { Player } from "./player.js";
import { Playground } from "./playground.js";

// A notebook runs the bundle once for every output cell.
if (!customElements.get("km-player")) {
  customElements.define("km-player", Player);
  customElements.define("km-playground", Playground);
}
