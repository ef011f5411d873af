/** As `$derived(resetBy(source, first))`: a value that can be assigned, and goes back to `first` when `source` changes. */
export function resetBy<Value>(_source: unknown, first: Value): Value {
  return first;
}
