// What Zotero and its Gecko runtime provide. They publish no types of their own.

declare const Zotero: any;
declare const Services: any;
declare const ChromeUtils: any;
declare const Cc: any;
declare const Ci: any;
declare const IOUtils: any;
declare const PathUtils: any;
declare const Localization: any;
declare const APP_SHUTDOWN: number;
declare function pref(name: string, value: string | number | boolean): void;

interface MainWindow extends Window {
  ZoteroPane: any;
  Zotero_Tabs: any;
  MozXULElement: any;
  document: Document & { createXULElement(name: string): HTMLElement };
}

interface ZoteroItem {
  id: number;
  key: string;
  libraryID: number;
  deleted: boolean;
  topLevelItem: ZoteroItem;
  isRegularItem(): boolean;
  isNote(): boolean;
  getDisplayTitle(): string;
  getTags(): { tag: string; type?: number }[];
  [member: string]: any;
}

/** Reverses one piece of set-up. */
type Undo = () => unknown;
