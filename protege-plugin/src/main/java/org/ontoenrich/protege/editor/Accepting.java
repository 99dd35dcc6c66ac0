package org.ontoenrich.protege.editor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;
import org.ontoenrich.bridge.Messages.Pick;
import org.ontoenrich.bridge.Messages.Plan;

/** Accepting rows of one run: Python plans, the user sees what the rows did not show, and the editor writes it. */
public final class Accepting {
    /** How a plan reaches the user. Called on the event thread. */
    public interface Questions {
        /** Null if the user cancels. */
        String chooseRange(String message, List<String> owners);

        /** Shows a plan with the forms that change it, and carries it out if the user agrees. */
        void review(Accepting accepting, List<Pick> picks, Planned planned);
    }

    /** A plan, and the state of the editor for which it holds. */
    public static final class Planned {
        public Plan plan;
        private BackendCopy.State state;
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

    /** Writes at once what the rows showed in full. Anything more is reviewed first. */
    public void accept(List<Pick> picks) {
        start(picks, false);
    }

    public void review(List<Pick> picks) {
        start(picks, true);
    }

    /** What accepting would add. Nothing changes. */
    public void preview(List<Pick> picks, Consumer<Planned> receiver) {
        jobs.edit(() -> {
            Planned planned = plan(picks, true);
            if (planned != null) {
                SwingUtilities.invokeLater(() -> receiver.accept(planned));
            }
        });
    }

    /** False if the ontology was edited since the plan was made. */
    public boolean carryOut(Planned planned) {
        if (!planned.plan.decisions.isEmpty() && !session.carryOut(planned.plan, planned.state)) {
            return false;
        }
        jobs.report(String.join("\n", planned.plan.refused));
        return true;
    }

    private void start(List<Pick> picks, boolean reviewing) {
        jobs.edit(() -> {
            while (true) {
                Planned planned = plan(picks, reviewing);
                if (planned != null && (reviewing || planned.plan.confirm != null)) {
                    // The dialog's previews need this thread.
                    SwingUtilities.invokeLater(() -> questions.review(this, picks, planned));
                    return;
                }
                if (planned == null || Jobs.inEditor(() -> carryOut(planned))) {
                    return;
                }
            }
        });
    }

    /** Null if the user gives up. */
    private Planned plan(List<Pick> picks, boolean reviewing) throws Exception {
        boolean whole = picks.stream().anyMatch(pick -> pick.again);
        while (true) {
            Planned planned = new Planned();
            planned.state = session.copy.state(whole);
            Map<String, Object> arguments = new HashMap<>(Map.of("editor", planned.state.editor, "run", run,
                    "picks", picks, "unread", planned.state.unread, "reviewing", reviewing));
            arguments.put("id_range", session.idRange);
            planned.plan = jobs.insist("plan", arguments, Plan.class);
            if (planned.plan.stale) {
                whole = true;
            } else if (planned.plan.question == null) {
                return planned;
            } else {
                session.idRange =
                        Jobs.inEditor(() -> questions.chooseRange(planned.plan.question, planned.plan.owners));
                if (session.idRange == null) {
                    return null;
                }
            }
        }
    }
}
