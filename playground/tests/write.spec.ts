// Write and watch.

import { DOUBLE, editor, expect, open, openWith, printed, selectInput, stepCounter, test, write } from "./page";

test("a scenario runs, and loads no Python", async ({ page, context }) => {
  const asked: string[] = [];
  context.on("request", (request) => asked.push(request.url()));
  await open(page);
  await expect(page.locator("#name")).toHaveText("blocks");
  await expect(page.locator(".token-keyword", { hasText: "repeat" })).toBeVisible();
  await write(page, "input", "2 2\n0 1\n2 2\n");
  await expect(printed(page)).toHaveText("9");
  await page.getByRole("button", { name: "Next pick" }).click();
  await expect(page.locator(".step-line").first()).toContainText("pick group");
  expect(asked.filter((url) => /python|pyodide/.test(url))).toEqual([]);
});

test("each input has a history of its own", async ({ page }) => {
  await openWith(page, DOUBLE, "21");
  await selectInput(page, "2");
  await write(page, "input", "5");
  await page.reload();
  await selectInput(page, "1");
  await editor(page, "input").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await selectInput(page, "2");
  await editor(page, "input").press("ControlOrMeta+z");
  await expect(editor(page, "input")).toHaveText("5");
  await selectInput(page, "1");
  await editor(page, "input").press("ControlOrMeta+z");
  await expect(printed(page)).toHaveText("42");
});

test("Enter starts a line after a whole word, and indents it between braces", async ({ page }) => {
  await openWith(page, "input { total in 1..50 }\nif true {\n    let twice = 2 * ", "7");
  await editor(page, "rules").focus();
  await page.keyboard.type("total");
  await expect(page.getByRole("option", { name: /^total/ })).toBeVisible();
  await page.keyboard.press("Enter");
  await page.keyboard.type("if true {");
  await page.keyboard.press("Enter");
  await page.keyboard.type("1");
  const lines = await editor(page, "rules").locator(".cm-line").allTextContents();
  expect(lines.slice(2)).toEqual(["    let twice = 2 * total", "    if true {", "        1", "    }"]);
});

test("the replay hears its keys without having the focus", async ({ page }) => {
  await open(page);
  await expect(stepCounter(page)).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect(stepCounter(page)).toHaveText(/^\s*2 \//);
});

test("advice names no flag of the command line", async ({ page }) => {
  await openWith(page, DOUBLE, "77");
  await expect(page.locator("#problems")).toContainText("77");
  await expect(page.locator("#problems")).not.toContainText("--");
});

test("the output and the replay follow each edit", async ({ page }) => {
  await openWith(page, DOUBLE, "21");
  await expect(printed(page)).toHaveText("42");
  await expect(stepCounter(page)).toContainText("/ 2");
  await editor(page, "rules").focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("print(n + 1)");
  await expect(printed(page)).toHaveText("42\n22");
  await expect(stepCounter(page)).toContainText("/ 3");
});

test("an error is underlined where it is, after wide characters too, and is fixed by a click or a key", async ({
  page,
}) => {
  const rules = "# 한글 🙂\ninput { total in 1..50 }\nprint(totl)\n";
  await openWith(page, rules, "7");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("totl");
  await page.locator("#problems").getByRole("button", { name: "Fix" }).click();
  await expect(printed(page)).toHaveText("7");
  await write(page, "rules", rules);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("totl");
  await page.keyboard.press("ControlOrMeta+.");
  await expect(editor(page, "rules")).toContainText("print(total)");

  await write(page, "input", "seven");
  await expect(page.locator("#input-editor .cm-lintRange-error")).toHaveText("seven");
  await expect(page.getByRole("button", { name: "Input line 1" })).toBeVisible();
});

test("hover, completion and formatting", async ({ page }) => {
  await openWith(page, "input { total in 1..50 }\nprint(abs( total*2 ))\n", "7");
  await page.locator(".token-function", { hasText: "abs" }).hover();
  await expect(page.locator(".cm-tooltip .manual pre")).toContainText("abs(");
  await page.getByRole("button", { name: "Format" }).click();
  await expect(editor(page, "rules")).toContainText("print(abs(total * 2))");
  await editor(page, "rules").focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("print(tot");
  await page.getByRole("option", { name: /^total/ }).click();
  await expect(printed(page)).toHaveText("14\n7");
});

test("a random input is valid, and replaces none of the user's", async ({ page }) => {
  await openWith(page, "input { n in 100..999 }\nprint(n)\n", "7");
  await page.getByRole("button", { name: "Random input" }).click();
  await expect(printed(page)).toHaveText(/^\d{3}\s*$/);
  await page.getByRole("button", { name: "Input: 1" }).click();
  await expect(editor(page, "input")).toHaveText("7");
});

test("a random input draws from all of a range that is wider than 32 bits", async ({ page }) => {
  await openWith(page, "input { n in 0..10 ^ 18, xs[6] in 0..10 ^ 18 }\nprint(n, max(xs))\n", "0 0 0 0 0 0 0");
  // The seed is then 1.
  await page.evaluate(() => void (Math.random = () => 2 ** -32));
  await page.getByRole("button", { name: "Random input" }).click();
  await expect(printed(page)).toHaveText(/ \d{18}\s*$/);
});

test("a run that never ends can be stopped, and gives way to an edit", async ({ page }) => {
  const endless = "let n = 0\nrepeat { n += 1 }\n";
  await openWith(page, endless, "");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(page.locator("#status")).toHaveText("Stopped");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.locator("#status")).toHaveText("Running…");
  await write(page, "rules", "print(5)");
  await expect(printed(page)).toHaveText("5");
  await expect(page.locator("#stop")).toBeHidden();
});

test("a long run is shown a part at a time", async ({ page }) => {
  await openWith(page, "let n = 0\nrepeat 200_000 { n += 1 }\nprint(n)\n", "");
  await expect(page.locator("#watch-note")).toContainText("steps 1 to");
  const last = Number(/to (\d+)/.exec(await page.locator("#watch-note").innerText())?.[1]);
  await page.getByRole("button", { name: "Later steps" }).click();
  await expect(stepCounter(page)).toContainText(`${last + 1} /`);
});

test("deep recursion is an error with its place", async ({ page }) => {
  const rules = "input { n in 1..1000000 }\ndef depth(k) = if k == 0 then 0 else 1 + depth(k - 1)\nprint(depth(n))\n";
  await openWith(page, rules, "1000000");
  await expect(page.locator("#problems")).toContainText("calls");
  await expect(page.locator("#problems").getByRole("button", { name: "Line 2" })).toBeVisible();
  await write(page, "input", "100");
  await expect(printed(page)).toHaveText("100");
});

test("rules that nest too deeply to be checked say so, and the next ones run", async ({ page }) => {
  const chain = Array.from({ length: 5000 }, (_, index) => `def f${index + 1}(x) = f${index}(x) + 1\n`);
  await openWith(page, `def f0(x) = x\n${chain.join("")}print(f5000(0))\n`, "");
  await expect(page.locator("#problems")).toContainText(/deep/);
  await write(page, "rules", "print(5)");
  await expect(printed(page)).toHaveText("5");
});
