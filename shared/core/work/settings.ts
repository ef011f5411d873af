import { formatList, quote } from '../format';
import { Problem } from '../problem';

interface SettingBase {
  label: string;
  /** One sentence. */
  help: string;
  /** Shown under "More". */
  rare?: true;
}

export interface NumberSetting extends SettingBase {
  type: 'number';
  /** Null lets the model choose. */
  default: number | null;
  min: number;
  max: number;
  /** `min` itself is not allowed. */
  aboveMin?: true;
  whole?: true;
  /** Logarithmic unless it has a `linearStep`. A typed value may go beyond its range. */
  slider?: { min: number; max: number; linearStep?: number };
  /** What null is called; "auto" unless given. */
  placeholder?: string;
  /** Runs at several values of this setting can be overlaid on the learning curve. */
  overlay?: true;
}

export interface ToggleSetting extends SettingBase {
  type: 'toggle';
  default: boolean;
  /** While it is on, the model chooses these settings itself. */
  tunes?: string[];
}

export interface ChoiceSetting extends SettingBase {
  type: 'choice';
  default: string;
  options: { value: string; label: string }[];
}

export type Setting = NumberSetting | ToggleSetting | ChoiceSetting;
export type SettingValue = number | boolean | string | null;
export type Settings = Record<string, SettingValue>;

/** Plain data, from which the form, the command line's --set and validation all come. */
export type SettingsSchema<S extends Settings = Settings> = Record<keyof S, Setting>;

export function defaultSettings(schema: SettingsSchema): Settings {
  return Object.fromEntries(Object.entries(schema).map(([key, setting]) => [key, setting.default]));
}

/** Reads a setting as a person types it. Text that makes no sense is left for `settingFault` to name. */
export function parseSetting(setting: Setting, text: string): SettingValue {
  const word = text.trim().toLowerCase();
  if (setting.type === 'choice') return word;
  if (setting.type === 'toggle') return word === 'true' ? true : word === 'false' ? false : text;
  if (word === '' || word === 'auto') return setting.default === null ? null : text;
  return Number.isNaN(Number(word)) ? text : Number(word);
}

function isAllowed(setting: Setting, value: SettingValue): boolean {
  if (setting.type === 'toggle') return typeof value === 'boolean';
  if (setting.type === 'choice') return setting.options.some((option) => option.value === value);
  if (typeof value !== 'number') return value === null && setting.default === null;
  const clearsMin = setting.aboveMin ? value > setting.min : value >= setting.min;
  return clearsMin && value <= setting.max && (!setting.whole || Number.isInteger(value));
}

function describeAllowed(setting: Setting): string {
  if (setting.type === 'toggle') return 'true or false';
  if (setting.type === 'choice') return setting.options.map((option) => option.value).join(' or ');
  const [min, max] = [setting.min, setting.max].map((bound) => bound.toLocaleString('en-US'));
  const range = setting.aboveMin ? `above ${min} and at most ${max}` : `from ${min} to ${max}`;
  return `a ${setting.whole ? 'whole ' : ''}number ${range}`;
}

/** Why the value cannot be used, or null where it can. */
export function settingFault(setting: Setting, value: SettingValue): string | null {
  if (isAllowed(setting, value)) return null;
  const given =
    typeof value === 'number'
      ? value.toLocaleString('en-US', { maximumSignificantDigits: 15 })
      : quote(String(value));
  return `${setting.label} must be ${describeAllowed(setting)}, not ${given}.`;
}

export function findSetting(schema: SettingsSchema, key: string): Setting {
  if (Object.hasOwn(schema, key)) return schema[key];
  const keys = Object.keys(schema);
  const known = keys.length > 0 ? `It has ${formatList(keys, keys.length)}.` : 'It has none.';
  throw new Problem('bad-setting', `This model has no setting ${quote(key)}. ${known}`);
}

/** The defaults with `given` laid over them, checked. */
export function resolveSettings(schema: SettingsSchema, given: Settings): Settings {
  for (const [key, value] of Object.entries(given)) {
    const fault = settingFault(findSetting(schema, key), value);
    if (fault) throw new Problem('bad-setting', fault);
  }
  return { ...defaultSettings(schema), ...given };
}

export function describeSetting(setting: Setting, value: SettingValue): string {
  if (value === null) return 'automatic';
  if (setting.type === 'toggle') return value ? 'yes' : 'no';
  if (setting.type === 'number') return String(value);
  return setting.options.find((option) => option.value === value)?.label ?? String(value);
}

/** The settings that the model chooses itself, whatever values they are given. */
export function tunedKeys(schema: SettingsSchema, settings: Settings): string[] {
  return Object.entries(schema).flatMap(([key, setting]) =>
    setting.type === 'toggle' && (settings[key] ?? setting.default) ? (setting.tunes ?? []) : [],
  );
}

/** None while tuning chooses it, since every overlaid run would then be the same. */
export function overlaySetting(
  schema: SettingsSchema,
  settings: Settings,
): [key: string, setting: NumberSetting] | null {
  for (const [key, setting] of Object.entries(schema)) {
    if (setting.type === 'number' && setting.overlay && !tunedKeys(schema, settings).includes(key))
      return [key, setting];
  }
  return null;
}

/** Whether a logistic model's penalty drops features. */
export function isLasso({ l1, l2, tune }: Partial<Settings>): boolean {
  return Number(l1) > 0 && (tune === true || l2 !== 0);
}
