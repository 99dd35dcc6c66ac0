package org.ontoenrich.protege.ui;

import java.awt.Component;
import java.util.List;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JComboBox;
import javax.swing.JDialog;
import javax.swing.JOptionPane;
import javax.swing.SwingUtilities;

/** The plugin's questions to the user. */
public final class Dialogs {
    private static final int COLUMNS = 44;
    private final Component parent;

    public Dialogs(Component parent) {
        this.parent = SwingUtilities.getRoot(parent);
    }

    /** Null if the user cancels. */
    String choose(String title, String message, List<String> options) {
        JComboBox<String> box = new JComboBox<>(options.toArray(String[]::new));
        box.setRenderer(Look.literal(new DefaultListCellRenderer()));
        boolean chosen = ask(title, new Object[] {Look.note(message, COLUMNS), box}, "OK");
        return chosen ? (String) box.getSelectedItem() : null;
    }

    /** Shows components over two buttons: `yes` and Cancel. */
    public boolean ask(String title, Object content, String yes) {
        return yes.equals(show(title, content, yes, "Cancel"));
    }

    /** The button that closed the dialog. The first is the default. */
    public Object show(String title, Object content, Object... buttons) {
        JOptionPane pane = new JOptionPane(
                content, JOptionPane.PLAIN_MESSAGE, JOptionPane.DEFAULT_OPTION, null, buttons, buttons[0]);
        JDialog dialog = pane.createDialog(parent, title);
        dialog.setResizable(true);
        dialog.setVisible(true);
        dialog.dispose();
        return pane.getValue();
    }
}
