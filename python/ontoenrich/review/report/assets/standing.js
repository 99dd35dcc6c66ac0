// How each item stands, given the reader's decisions. The rules are those of review/standing.py.

const recordOf = (item) => records.get(item.id) ?? {};
const canDecide = (item) => isSuggestion(item) && item.status !== "applied" && !item.existing;

/** "open", "accepted", "rejected" or "applied". */
function statusOf(item) {
  if (!canDecide(item)) return isSuggestion(item) ? "applied" : "open";
  return recordOf(item).status ?? (item.status === "missing" ? "open" : item.status);
}

/** A correction may have been made in an earlier report, and name a concept that is gone. */
const ownValues = derived((item) => {
  const values = { ...item.values, ...(canDecide(item) && recordOf(item).edit) };
  if (values.synonym_of && !items.has(values.synonym_of)) values.synonym_of = item.values.synonym_of;
  if (item.kind === "is_a" && !items.has(values.parents)) values.parents = item.values.parents;
  if (isTerm(item)) values.parents = present(values.parents.map((key) => items.get(key)?.id));
  return values;
});
const isRejected = (item) => statusOf(item) === "rejected";
const isOpen = (item) => canDecide(item) && statusOf(item) === "open";
const isNewConcept = (item) => isTerm(item) && !ownValues(item).synonym_of;

/** A term that is taken as a synonym stands for its concept. */
function resolved(key) {
  const term = items.get(key);
  return (isTerm(term) && !isRejected(term) && ownValues(term).synonym_of) || key;
}

/** With each rejected term replaced by its own place. */
function lifted(keys, passed) {
  return keys.flatMap((key) => {
    const term = items.get(key);
    if (!isTerm(term) || !isRejected(term)) return [key];
    if (passed.includes(key)) return [];
    const { synonym_of, parents } = ownValues(term);
    return lifted(synonym_of ? [synonym_of] : parents, [...passed, key]);
  });
}

/** The value of each editable field: just what Accept takes, or took. */
const valuesOf = derived((item) => {
  const values = ownValues(item);
  if (!isTerm(item)) return values;
  const keys = isOpen(item) ? lifted(values.parents, [item.id]) : values.parents;
  const parents = keys.map(resolved).filter((key) => key !== item.id);
  return { ...values, parents: [...new Set(parents)] };
});

const labelOf = (item) => (isSuggestion(item) && ownValues(item).label) || item.label;

function endsOf(relation) {
  const ends = relation.ends.map((key) => items.get(resolved(key)));
  return valuesOf(relation).reverse ? ends.reverse() : ends;
}

/** The concepts that an item is, or would be, attached to. */
const subjectsOf = derived((item) => {
  if (item.kind === "relation") return endsOf(item);
  if (item.kind === "group") return [];
  const { synonym_of, parents } = item.kind === "existing" ? item : valuesOf(item);
  return present([item.iri, synonym_of || parents]).map((key) => items.get(key));
});

/** All that is above an item. A hierarchy may have cycles. */
function reachedFrom(item) {
  const found = new Set(subjectsOf(item));
  for (const above of found) subjectsOf(above).forEach((higher) => found.add(higher));
  return found;
}
const [fixedAncestors, termAncestors] = [remembering(reachedFrom), derived(reachedFrom)];
const ancestorsOf = (item) => (item.kind === "existing" ? fixedAncestors : termAncestors)(item);
const isWithin = (item, root) =>
  item === root || subjectsOf(item).some((above) => above === root || ancestorsOf(above).has(root));

const suggestionsBySubject = derived(() => groupedBy(suggestions, (item) => new Set(subjectsOf(item))));
const about = (concept) => suggestionsBySubject().get(concept) ?? [];

/** The new terms that a suggestion names. */
const termsNamedBy = (item) => (item.ends?.map((key) => items.get(key)) ?? subjectsOf(item)).filter(isTerm);

/** The terms without which a suggestion cannot be written, and that are not accepted: outermost first. */
const needsOf = derived((item) => {
  const named = new Set(termsNamedBy(item));
  for (const term of named) if (!isRejected(term)) termsNamedBy(term).forEach((next) => named.add(next));
  return [...named].reverse().filter((term) => term !== item && (isOpen(term) || isRejected(term)));
});
const isBlocked = (item) => needsOf(item).some(isRejected);
const isHeldBack = (item) => statusOf(item) === "accepted" && needsOf(item).length > 0;

function canBeParent(concept, children) {
  if (!isTerm(concept)) return concept.kind === "existing" && !concept.unlisted;
  const isClass = canDecide(concept) && isNewConcept(concept) && !valuesOf(concept).individual;
  return isClass && !isRejected(concept) && !children.some((child) => isWithin(concept, child));
}

const existingByName = remembering(() =>
  groupedBy(existing.values(), (concept) => new Set([concept.label, ...concept.names].map(plain))),
);

/** The other concepts and terms that have this one's name. */
function namesakesOf(item) {
  const name = plain(labelOf(item));
  const isRenamed = name !== plain(item.label);
  const terms = isRenamed ? suggestions.filter((other) => canDecide(other) && isTerm(other)) : [];
  return [
    ...(existingByName().get(name) ?? []),
    ...terms.filter((other) => other !== item && !isRejected(other) && plain(labelOf(other)) === name),
  ];
}

const propertiesByName = groupedBy(run.properties, (property) => new Set(property.names.map(plain)));

/** The property that a relation is written with, by the rules of review/relations.py. */
function propertyOf(relation) {
  const { label, property, restriction } = valuesOf(relation);
  if (property === run.related && !restriction) return { label: "related (SKOS)" };
  const labelled = (name) => propertiesByName.get(plain(name)) ?? [];
  const fitting = property
    ? run.properties.find(({ id }) => id === property)
    : labelled(label).find(({ kind }) => kind === "object");
  if (property && !fitting) return { label: property };
  const verb = fitting?.label ?? label;
  const second = (kind) => run.secondLabels[kind].replace("{}", () => verb);
  const kind = restriction ? "object" : "annotation";
  const candidates = present([fitting, [verb, second("annotation"), second("object")].map(labelled)]);
  const usable = candidates.find((one) => (run.isSkos ? one.related : one.kind === kind));
  return usable ?? { label: labelled(verb).length ? second(kind) : verb, isNew: true };
}
