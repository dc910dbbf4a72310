import { Component, type ReactNode } from "react";
import { Failure } from "./states.tsx";

/** Keeps the rest of the page up when a part fails, as a script does that an upgrade has taken away. */
export class Boundary extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state = { error: null };

  static getDerivedStateFromError(error: unknown) {
    return { error: new Error(`This part of the page failed (${error}).`) };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Failure error={this.state.error}>
        <button type="button" onClick={() => location.reload()}>
          Reload
        </button>
      </Failure>
    );
  }
}
