package org.ontoenrich.protege.views;

import java.awt.Desktop;
import java.awt.Dimension;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import javax.swing.JScrollPane;
import org.ontoenrich.bridge.Messages;
import org.ontoenrich.bridge.Messages.Page;
import org.ontoenrich.bridge.Messages.Row;
import org.ontoenrich.bridge.Messages.Span;
import org.ontoenrich.bridge.Messages.Text;
import org.ontoenrich.protege.ui.Dialogs;
import org.ontoenrich.protege.ui.RichText;

/** Why the selected row is suggested, and the sentences behind it. With no row, the run's summary. */
public final class EvidenceView extends EnrichmentView {
    private static final String OPEN_ORIGINAL = "Open the original";
    private final RichText text = new RichText("Evidence", this::followLink);
    private String shown = "";
    private String topic;

    @Override
    protected void build() {
        add(new JScrollPane(text));
        follow(bench.focusChanged, this::showEvidence);
        follow(bench.rowsChanged, this::showEvidence);
        bench.setSeen(row -> isShowing() && row.topic.equals(topic));
    }

    private void showEvidence() {
        Row row = bench.focusedRow();
        if (row == null) {
            Page page = bench.session().page();
            show(null, page == null ? List.of() : page.overview);
            return;
        }
        bench.session().ask("evidence", Map.of("run", bench.focusedRun(), "topic", row.topic), Text.class, answer -> {
            if (row == bench.focusedRow()) {
                show(row.topic, answer.spans);
            }
        });
    }

    /** The same text again would lose the reader's place. */
    private void show(String about, List<Span> spans) {
        topic = about;
        String json = Messages.GSON.toJson(spans);
        if (!json.equals(shown)) {
            shown = json;
            text.show(spans);
        }
    }

    private void followLink(Span link) {
        if (link.iri != null) {
            bench.display(link.iri);
        } else {
            bench.jobs.ask("document", Map.of("passage", link.document), Text.class, this::showDocument);
        }
    }

    private void showDocument(Text document) {
        RichText page = new RichText("Document", link -> { });
        page.show(document.spans);
        page.scrollToMark(document.spans);
        JScrollPane scroller = new JScrollPane(page);
        scroller.setPreferredSize(new Dimension(720, 520));
        Object[] buttons = document.address == null ? new Object[] {"Close"} : new Object[] {"Close", OPEN_ORIGINAL};
        if (OPEN_ORIGINAL.equals(new Dialogs(this).show(document.title, scroller, buttons))) {
            openOriginal(URI.create(document.address));
        }
    }

    private void openOriginal(URI address) {
        try {
            if ("file".equals(address.getScheme())) {
                Desktop.getDesktop().open(new File(address.getSchemeSpecificPart()));
            } else {
                Desktop.getDesktop().browse(address);
            }
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException error) {
            bench.jobs.report("No application could open " + address + ": " + error.getMessage());
        }
    }
}
