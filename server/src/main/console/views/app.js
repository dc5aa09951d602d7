/** @import { Route } from "../ui/route.js" */
import { Account } from "../api/account.js";
import { DEVELOPMENT, SharedKey } from "../api/shared-key.js";
import { href, navigate } from "../ui/route.js";
import { redraw } from "../ui/screen.js";
import { SignIn } from "./sign-in.js";
import { Workspace } from "./workspace.js";

/** Shows the account that the URL names, or asks for its key. */
export class App {
  /** The accounts whose keys are known. A reload forgets all but the first. */
  #accounts = new Map([[DEVELOPMENT.account, new Account(new SharedKey(DEVELOPMENT.account, DEVELOPMENT.key))]]);

  /** @type {Workspace | SignIn | undefined} */
  #view;

  /** @param {Route} route */
  open(route) {
    const account = route.view === "sign-in" ? undefined : this.#accounts.get(route.account || DEVELOPMENT.account);
    if (!account) {
      this.#askForKey(route);
    } else if (this.#view instanceof Workspace && this.#view.account === account) {
      this.#view.open(route);
    } else {
      const workspace = new Workspace(account, {
        onRefused: (refusal) => this.#askForKey(route, refusal.code === "AuthorizationFailure" ? refusal : undefined),
        onLeave: () => this.#leave(account),
      });
      this.#replaceView(workspace);
      workspace.open(route);
    }
    redraw();
  }

  render() {
    return this.#view?.render();
  }

  /**
   * @param {Route} route where to go once the key is known
   * @param {Error} [reason]
   */
  #askForKey(route, reason) {
    const chosen = route.view === "sign-in";
    const signIn = new SignIn(route.account, reason, chosen ? href({ account: "" }) : "", (account) => {
      this.#accounts.set(account.name, account);
      navigate(route.account === account.name && !chosen ? route : { account: account.name });
    });
    this.#replaceView(signIn);
    redraw();
    signIn.takeFocus();
  }

  /** @param {Account} account */
  #leave(account) {
    if (account.name !== DEVELOPMENT.account) {
      this.#accounts.delete(account.name);
    }
    navigate({ account: "", view: "sign-in" });
  }

  /** @param {Workspace | SignIn} view */
  #replaceView(view) {
    if (this.#view instanceof Workspace) {
      this.#view.close();
    }
    this.#view = view;
  }
}
