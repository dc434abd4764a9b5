// Icons, from the list in refresh-vendor.sh. They take the colour of their text.

import { html } from "./html.js";

const FOLDER = new URL("../vendor/lucide-static/", import.meta.url);

export const Icon = ({ name }) =>
  html`<span class="icon" aria-hidden="true" style=${{ maskImage: `url("${FOLDER}${name}.svg")` }} />`;

export const IconButton = ({ icon, label, ...rest }) =>
  html`<button type="button" class="plain square" title=${label} aria-label=${label} ...${rest}>
    <${Icon} name=${icon} />
  </button>`;
