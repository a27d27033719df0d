// uPlot formats numbers by `navigator.language`, and fails to load where that is no language tag, such as WebKit's "C".
Object.defineProperty(navigator, "language", { value: document.documentElement.lang });
