package org.ontoenrich.protege.editor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.SwingUtilities;
import org.ontoenrich.bridge.Messages.Form;
import org.ontoenrich.bridge.Messages.Pick;
import org.ontoenrich.bridge.Messages.Plan;

/** Accepting rows of one run: Python plans, the user answers its questions, and the editor carries it out. */
public final class Accepting {
    /** How a plan's questions reach the user. Called on the event thread. */
    public interface Questions {
        boolean confirm(String message);

        /** Null if the user cancels. */
        String choose(String message, List<String> options);
    }

    private final Jobs jobs;
    private final Session session;
    private final String run;
    private final Questions questions;

    public Accepting(Workbench bench, String run, Questions questions) {
        this.jobs = bench.jobs;
        this.session = bench.session();
        this.run = run;
        this.questions = questions;
    }

    public void accept(List<Pick> picks) {
        jobs.submit("Accepting", () -> {
            boolean settled = false;
            while (!settled) {
                Planned planned = plan(picks);
                settled = Jobs.inEditor(() -> settle(planned.plan, planned.state));
            }
        });
    }

    /** The form that edits a row before it is accepted. */
    public void form(Pick pick, Consumer<Form> receiver) {
        jobs.submit("Reading the ontology", () -> {
            Map<String, Object> arguments = Map.of("editor", session.state(false).editor, "run", run, "pick", pick);
            Form form = jobs.call("form", arguments, Form.class);
            SwingUtilities.invokeLater(() -> receiver.accept(form));
        });
    }

    /** What accepting would add. Nothing changes. */
    public void preview(Pick pick, Consumer<Plan> receiver) {
        jobs.submit("Checking", () -> {
            Plan plan = plan(List.of(pick)).plan;
            SwingUtilities.invokeLater(() -> receiver.accept(plan));
        });
    }

    private Planned plan(List<Pick> picks) throws Exception {
        Planned planned = plan(picks, session.state(false));
        return planned.plan.stale ? plan(picks, session.state(true)) : planned;
    }

    private Planned plan(List<Pick> picks, Session.State state) throws Exception {
        Map<String, Object> arguments = new HashMap<>(
                Map.of("editor", state.editor, "run", run, "picks", picks, "unread", state.unread));
        arguments.put("id_range", session.idRange);
        Planned planned = new Planned();
        planned.state = state;
        planned.plan = jobs.call("plan", arguments, Plan.class);
        return planned;
    }

    /** False if the plan must be made again. */
    private boolean settle(Plan plan, Session.State state) {
        if (plan.question != null) {
            session.idRange = questions.choose(plan.question, plan.owners);
            return session.idRange == null;
        }
        if (plan.confirm != null && !questions.confirm(plan.confirm)) {
            return true;
        }
        if (!plan.decisions.isEmpty()) {
            // An undo must find them open.
            List<String> rejected = plan.decisions.keySet().stream()
                    .filter(id -> session.status(id) == Status.REJECTED).collect(Collectors.toList());
            if (!rejected.isEmpty()) {
                session.decide("reopen", run, rejected);
            }
            if (!session.carryOut(plan, state)) {
                return false;
            }
        }
        jobs.report(String.join("\n", plan.refused));
        return true;
    }

    private static final class Planned {
        private Plan plan;
        private Session.State state;
    }
}
