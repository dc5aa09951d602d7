import { onRouteChange } from "./ui/route.js";
import { show } from "./ui/screen.js";
import { App } from "./views/app.js";

const app = new App();
onRouteChange((route) => app.open(route));
show(app, /** @type {HTMLElement} */ (document.getElementById("app")));
