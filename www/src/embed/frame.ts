// `frame.html`: one embed that fills an iframe, for sites that allow no scripts of their own.
import "./loader.js";
import { LOOKS } from "./markup.js";

const element = document.createElement("avro-playground");
const options = new URLSearchParams(location.search);
for (const name of LOOKS) {
  if (options.has(name)) element.setAttribute(name, options.get(name) ?? "");
}
document.documentElement.style.colorScheme = options.get("theme") ?? "";
element.setAttribute("playground", "./");

const showLink = () => element.setAttribute("link", location.href);
addEventListener("hashchange", showLink);
showLink();
document.querySelector("main")?.append(element);
