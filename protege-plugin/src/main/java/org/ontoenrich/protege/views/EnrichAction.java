package org.ontoenrich.protege.views;

import java.awt.event.ActionEvent;
import org.protege.editor.owl.model.OWLWorkspace;
import org.protege.editor.owl.ui.action.ProtegeOWLAction;

/** Tools > Enrich: opens the tab. */
public final class EnrichAction extends ProtegeOWLAction {
    private static final String TAB = "org.ontoenrich.protege.EnrichmentTab";

    @Override
    public void actionPerformed(ActionEvent event) {
        OWLWorkspace workspace = getOWLWorkspace();
        if (!workspace.containsTab(TAB)) {
            workspace.getOrderedPlugins().stream().filter(plugin -> TAB.equals(plugin.getId()))
                    .forEach(workspace::addTabForPlugin);
        }
        workspace.setSelectedTab(workspace.getWorkspaceTab(TAB));
    }

    @Override
    public void initialise() {
    }

    @Override
    public void dispose() {
    }
}
