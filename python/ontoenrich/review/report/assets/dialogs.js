// Accepting and moving several at once, and finishing.

/** Show all that accepting these would write, with the terms that they need. Each can be left out. */
function confirmAccepting(offered, then) {
  const picks = new Set(offered.filter((item) => !isBlocked(item)));
  const blocked = offered.filter(isBlocked);
  const entries = new Map(withNeeds([...picks]).map((item) => [item, entry(item)]));

  function entry(item) {
    const [name, said] = wording(item);
    const warnings = namesakesOf(item).length > 0 && isNewConcept(item) && "Another concept has this name.";
    const tick = (isOn) => {
      if (isOn) picks.add(item);
      else picks.delete(item);
      update();
    };
    return checkbox(
      tick,
      html(
        "span",
        { class: "grow" },
        html("strong", {}, name),
        " ",
        said,
        particulars(item),
        warnings && html("small", {}, warnings),
      ),
      html(
        "a",
        {
          href: addressOf(item),
          "aria-label": `Change ${labelOf(item)}`,
          onclick: () => changeInstead(item),
        },
        "Change",
      ),
    );
  }

  function update() {
    const needed = new Set([...picks].flatMap(needsOf));
    for (const [item, { control }] of entries) {
      control.checked = picks.has(item) || needed.has(item);
      control.disabled = needed.has(item);
      control.title = control.disabled ? "Another one here needs it" : "";
    }
    const count = new Set([...picks, ...needed]).size;
    byId("confirm").textContent = `Accept ${count === 1 ? "it" : `these ${count.toLocaleString("en")}`}`;
    byId("confirm").disabled = count === 0;
  }

  byId("confirm").onclick = oncePerDoubleClick(() => {
    byId("accepting").close();
    accept(withNeeds([...picks]));
    then();
  });
  const leftOut = blocked.map((item) =>
    notice(`Left out, as it needs a rejected concept: ${statementOf(item)}`),
  );
  replace(byId("accepted"), [...entries.values()], leftOut);
  update();
  byId("accepting").showModal();
  byId("confirm").focus();
  byId("accepted").scrollTop = 0;
}

function changeInstead(item) {
  byId("accepting").close();
  if (item === view.selected) byId("list").focus();
}

function openMove() {
  const terms = (marked.size ? [...marked] : [view.selected]).filter(
    (item) => isTerm(item) && canDecide(item),
  );
  if (!terms.length) return;
  const finder = picker({
    title: "New parent",
    creates: true,
    admits: (concept) =>
      canBeParent(
        concept,
        terms.filter((term) => term !== concept),
      ),
    onpick(parent) {
      byId("moving").close();
      reveal(
        moveUnder(
          terms.filter((term) => term !== parent),
          parent,
        ),
      );
      refresh();
      byId("list").focus();
    },
  });
  replace(byId("moved"), html("p", {}, terms.map(labelOf).join(", ")), finder);
  byId("moving").showModal();
}

function openFinish() {
  if (!formIsSettled()) return;
  const count = suggestions.filter(isTouched).length;
  const held = suggestions.filter(isHeldBack);
  replace(
    byId("finish-tally"),
    html("p", {}, `You have made ${counted(count, "decision")}.`),
    held.length > 0 &&
      notice(
        `Held back until the new terms that they need are accepted: ${held.slice(0, 5).map(statementOf).join("; ")}${held.length > 5 ? "; …" : "."}`,
      ),
  );
  byId("download").disabled = count === 0;
  for (const id of ["curator", "orcid"]) byId(id).value = records.get("reader")?.[id] ?? "";
  byId("finish").showModal();
}

function finish(event) {
  if (event.submitter !== byId("download")) return;
  store("reader", { curator: byId("curator").value.trim(), orcid: byId("orcid").value.trim() });
  downloadDecisions();
}
