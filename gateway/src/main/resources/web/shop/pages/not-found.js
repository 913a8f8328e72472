import { createNotFoundView, renderPage } from "../../lib/page.js";

renderPage(async () => createNotFoundView());
