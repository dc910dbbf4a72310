import { historyField, indentWithTab } from "@codemirror/commands";
import { HighlightStyle, LanguageDescription, syntaxHighlighting } from "@codemirror/language";
import { languages } from "@codemirror/language-data";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec, StateEffect, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup } from "codemirror";
import { useEffect, useEffectEvent, useRef } from "react";
import { kept } from "../kept.ts";

export interface Mark {
  line: number;
  column?: number | undefined;
  message: string;
}

interface Props {
  /** Tells the drafts apart, each of whose files has its own history of edits. */
  subject: string;
  path: string;
  text: string;
  mark: Mark | undefined;
  onChange(text: string): void;
  onRun(): void;
}

const KEPT_FIELDS = { history: historyField };

const LOOK = [
  EditorView.theme({
    "&": { height: "100%", fontSize: "14px" },
    "&.cm-focused": { outline: "2px solid var(--link)", outlineOffset: "-2px" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
    ".cm-gutters, .cm-panels, .cm-tooltip": {
      background: "var(--sunken)",
      color: "var(--muted)",
      borderColor: "var(--line)",
    },
    ".cm-activeLine, .cm-activeLineGutter": { background: "color-mix(in srgb, var(--ink) 4%, transparent)" },
    "&.cm-editor .cm-scroller .cm-selectionLayer .cm-selectionBackground": {
      background: "color-mix(in srgb, var(--link) 28%, transparent)",
    },
    // CodeMirror's own marks are `data:` images, which the site's policy refuses.
    ".cm-lintRange-error": { backgroundImage: "none", textDecoration: "underline wavy var(--danger)" },
    ".cm-lint-marker-error": {
      content: "normal",
      borderRadius: "50%",
      background: "var(--danger)",
      scale: "0.7",
    },
    ".cm-cursor": { borderColor: "var(--ink)" },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.keyword, tags.meta], color: "var(--link)" },
      { tag: [tags.string, tags.typeName], color: "var(--good)" },
      { tag: [tags.number, tags.bool, tags.null], color: "var(--busy)" },
      { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
    ]),
  ),
];

export function CodeEditor({ subject, path, text, mark, onChange, onRun }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const run = useEffectEvent(() => {
    onRun();
    return true;
  });
  const currentText = useEffectEvent(() => text);

  useEffect(() => {
    // In a shadow root CodeMirror adopts style sheets, where it would otherwise need an inline <style>.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    const extensions = [
      basicSetup,
      LOOK,
      lintGutter(),
      EditorView.lineWrapping,
      Prec.high(keymap.of([{ key: "Mod-Enter", run: () => run() }, indentWithTab])),
      EditorView.contentAttributes.of({ "aria-label": `Source of ${path}`, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        const isOwn = !transactions.some((each) => each.annotation(Transaction.remote));
        if (docChanged && isOwn) changed(state.doc.toString());
      }),
      // A dropped file is the page's to open, and not text to insert.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => !!dataTransfer?.files.length }),
    ];
    const [key, doc] = [`history of ${subject} ${path}`, currentText()];
    const left = kept.get(key) as { doc: string } | undefined;
    const state =
      left?.doc === doc
        ? EditorState.fromJSON(left, { extensions }, KEPT_FIELDS)
        : EditorState.create({ doc, extensions });
    const editor = new EditorView({ parent: root, root, state });
    view.current = editor;
    void LanguageDescription.matchFilename(languages, path)
      ?.load()
      .then((mode) => editor.dispatch({ effects: StateEffect.appendConfig.of(mode) }));
    return () => {
      kept.set(key, editor.state.toJSON(KEPT_FIELDS));
      editor.destroy();
    };
  }, [subject, path]);

  useEffect(() => {
    const editor = view.current;
    if (editor && !editor.state.doc.eq(editor.state.toText(text)))
      editor.dispatch({
        changes: { from: 0, to: editor.state.doc.length, insert: text },
        annotations: Transaction.remote.of(true),
      });
  }, [text]);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    if (!mark) return editor.dispatch(setDiagnostics(editor.state, []));
    const line = editor.state.doc.line(Math.max(1, Math.min(mark.line, editor.state.doc.lines)));
    const from = Math.min(line.to, line.from + (mark.column ?? line.text.search(/\S|$/) + 1) - 1);
    editor.dispatch(
      setDiagnostics(editor.state, [{ from, to: line.to, severity: "error", message: mark.message }]),
      {
        selection: { anchor: from },
        scrollIntoView: true,
      },
    );
  }, [mark]);

  return <div className="editor" ref={host} />;
}
