package org.ontoenrich.protege.ui;

import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.Transferable;
import java.awt.datatransfer.UnsupportedFlavorException;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.TransferHandler;
import org.ontoenrich.bridge.Messages.Row;

/** Drags new terms out of a table or the tree, and into the tree. To other programs, rows are text. */
final class RowTransfer extends TransferHandler {
    private static final DataFlavor TERMS = new DataFlavor(
            DataFlavor.javaJVMLocalObjectMimeType + "; content=terms; class=java.lang.Object", "New terms");

    static final class Dragged implements Transferable {
        final String run;
        final List<Row> rows;
        private final String text;

        private Dragged(String run, List<Row> selected) {
            this.run = run;
            rows = selected.stream().filter(row -> row.term && RowActions.isAcceptable(row))
                    .collect(Collectors.toList());
            text = selected.stream()
                    .map(row -> row.cells.stream().map(cell -> cell.text).collect(Collectors.joining("\t")))
                    .collect(Collectors.joining("\n"));
        }

        @Override
        public DataFlavor[] getTransferDataFlavors() {
            return Stream.of(TERMS, DataFlavor.stringFlavor).filter(this::isDataFlavorSupported)
                    .toArray(DataFlavor[]::new);
        }

        @Override
        public boolean isDataFlavorSupported(DataFlavor flavor) {
            return DataFlavor.stringFlavor.equals(flavor) || TERMS.equals(flavor) && !rows.isEmpty();
        }

        @Override
        public Object getTransferData(DataFlavor flavor) {
            return TERMS.equals(flavor) ? this : text;
        }
    }

    private final RowActions.Selection source;
    private final BiConsumer<Dragged, DropLocation> receiver;

    /** With no receiver, it takes no drops. */
    RowTransfer(RowActions.Selection source, BiConsumer<Dragged, DropLocation> receiver) {
        this.source = source;
        this.receiver = receiver;
    }

    @Override
    public int getSourceActions(JComponent component) {
        return COPY;
    }

    @Override
    protected Transferable createTransferable(JComponent component) {
        return source.rows().isEmpty() ? null : new Dragged(source.run(), source.rows());
    }

    @Override
    public boolean canImport(TransferSupport support) {
        return receiver != null && support.isDrop() && support.isDataFlavorSupported(TERMS);
    }

    @Override
    public boolean importData(TransferSupport support) {
        try {
            if (canImport(support)) {
                receiver.accept((Dragged) support.getTransferable().getTransferData(TERMS), support.getDropLocation());
            }
            return canImport(support);
        } catch (UnsupportedFlavorException | IOException fromAnotherProgram) {
            return false;
        }
    }
}
