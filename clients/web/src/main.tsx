import "./design/tokens.css";
import "./design/base.css";
import "./design/components.css";
import { render } from "preact";
import icon from "./app/icon.svg";
import { followTheme } from "./design/preferences";

followTheme();
render(<img src={icon} alt="Bivouac" width="64" />, document.getElementById("app") ?? document.body);
