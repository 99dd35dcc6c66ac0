import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.awt.Component;
import java.awt.Container;
import java.awt.Frame;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.prefs.Preferences;
import java.util.stream.Stream;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTree;
import javax.swing.RepaintManager;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import javax.swing.text.JTextComponent;
import javax.swing.tree.TreePath;
import org.protege.osgi.framework.Launcher;

/**
 * Starts Protégé, then tells a test what is on the screen and where, so that it can click there.
 * A question is a line of JSON, [verb, accessible name, arguments...], and so is its answer.
 */
public final class Observer {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static long lastTick;
    private static long longestPause;

    public static void main(String[] files) throws Exception {
        PrintStream answers = new PrintStream(System.out, true, UTF_8);
        System.setOut(System.err);
        Preferences.userRoot().node("PROTEGE_PREFERENCES/application_preferences/"
                + "org.protege.editor.core.update.PluginManager").putBoolean("CheckForUpdates", false);
        Launcher.main(files);
        new Timer(10, event -> tick()).start();
        try {
            converse(answers);
        } catch (Exception error) {
            error.printStackTrace();
        }
        Runtime.getRuntime().halt(0);
    }

    private static void converse(PrintStream answers) throws Exception {
        BufferedReader questions = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = questions.readLine(); line != null; line = questions.readLine()) {
            String[] question = JSON.readValue(line, String[].class);
            Object answer = "time".equals(question[0]) ? time(question)
                    : "decide".equals(question[0]) ? decide(question) : onEventThread(() -> answer(question));
            answers.println(JSON.writeValueAsString(answer));
        }
    }

    private static Object answer(String[] question) throws Exception {
        if ("pause".equals(question[0])) {
            long pause = longestPause;
            longestPause = 0;
            return pause / 1e6;
        }
        Component found = find(question[1]);
        if (found == null) {
            return null;
        }
        switch (question[0]) {
            case "place":
                return found.isEnabled() ? centre(found, new Rectangle(found.getSize())) : null;
            case "maximize":
                Frame frame = (Frame) SwingUtilities.getWindowAncestor(found);
                frame.setExtendedState(Frame.MAXIMIZED_BOTH);
                return frame.getTitle();
            case "text":
                return ((JTextComponent) found).getText();
            case "labels":
                return labels((Container) SwingUtilities.getAncestorOfClass(JScrollPane.class, found).getParent());
            case "chosen":
                return ((JComboBox<?>) found).getSelectedItem();
            case "selected":
                int first = ((JTable) found).getSelectedRow();
                return first < 0 ? null : Map.of("cells", rows((JTable) found).get(first),
                        "at", centre(found, ((JTable) found).getCellRect(first, 0, true)));
            case "nodes":
                return nodes((JTree) found);
            case "node":
                Rectangle node = ((JTree) found).getRowBounds(Integer.parseInt(question[2]));
                node.width = 50;
                ((JTree) found).scrollRectToVisible(node);
                return centre(found, node);
            case "words":
                int offset = ((JTextComponent) found).getText().indexOf(question[2]);
                return offset < 0 ? null : centre(found, ((JTextComponent) found).modelToView2D(offset + 1).getBounds());
            case "rows":
                return rows((JTable) found);
            case "expand":
                JTree tree = (JTree) found;
                for (int row = 0; row < tree.getRowCount() && tree.getRowCount() < 300; row++) {
                    tree.expandRow(row);
                }
                return tree.getRowCount();
            case "count":
                return ((JTable) found).getRowCount();
            case "cell":
                JTable table = (JTable) found;
                Rectangle cell = table.getCellRect(Integer.parseInt(question[2]), Integer.parseInt(question[3]), true);
                cell.width = Math.min(cell.width, 20);
                table.scrollRectToVisible(cell);
                return centre(table, cell);
            case "tab":
                JTabbedPane tabs = (JTabbedPane) SwingUtilities.getAncestorOfClass(JTabbedPane.class, found);
                return centre(tabs, tabs.getBoundsAt(tabs.indexOfTab(question[2])));
            default:
                throw new IllegalArgumentException(question[0]);
        }
    }

    /** Milliseconds from selecting a row of the tree until the named tables have changed and are painted. */
    private static double time(String[] question) throws Exception {
        CountDownLatch waiting = new CountDownLatch(question.length - 3);
        long start = onEventThread(() -> {
            for (int i = 3; i < question.length; i++) {
                boolean[] changed = {false};
                ((JTable) find(question[i])).getModel().addTableModelListener(event -> {
                    if (!changed[0]) {
                        changed[0] = true;
                        waiting.countDown();
                    }
                });
            }
            JTree tree = (JTree) find(question[1]);
            long now = System.nanoTime();
            tree.setSelectionRow(Integer.parseInt(question[2]));
            return now;
        });
        return untilPainted(waiting, start);
    }

    /** Milliseconds from an action on a table's selection until its rows are painted anew. Null if it asks first. */
    private static Double decide(String[] question) throws Exception {
        CountDownLatch waiting = new CountDownLatch(1);
        long start = onEventThread(() -> {
            JTable table = (JTable) find(question[1]);
            table.getModel().addTableModelListener(event -> waiting.countDown());
            long now = System.nanoTime();
            table.getActionMap().get(question[2]).actionPerformed(null);
            return now;
        });
        return waiting.await(2, TimeUnit.SECONDS) || onEventThread(() -> find("Preview")) == null
                ? untilPainted(waiting, start) : null;
    }

    private static double untilPainted(CountDownLatch waiting, long start) throws Exception {
        waiting.await(10, TimeUnit.SECONDS);
        return onEventThread(() -> {
            RepaintManager.currentManager((Component) null).validateInvalidComponents();
            RepaintManager.currentManager((Component) null).paintDirtyRegions();
            return (System.nanoTime() - start) / 1e6;
        });
    }

    private static void tick() {
        long now = System.nanoTime();
        longestPause = lastTick == 0 ? 0 : Math.max(longestPause, now - lastTick);
        lastTick = now;
    }

    private static List<List<String>> rows(JTable table) {
        List<List<String>> rows = new ArrayList<>();
        for (int row = 0; row < table.getRowCount(); row++) {
            rows.add(new ArrayList<>());
            for (int column = 0; column < table.getColumnCount(); column++) {
                JLabel cell = (JLabel) table.prepareRenderer(table.getCellRenderer(row, column), row, column);
                rows.get(row).add(cell.getIcon() == null ? cell.getText() : cell.getToolTipText().split(":")[0]);
            }
        }
        return rows;
    }

    /** Each row of a tree, indented by its depth. A ghost, which is in italics, is between slashes. */
    private static List<String> nodes(JTree tree) {
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < tree.getRowCount(); row++) {
            TreePath path = tree.getPathForRow(row);
            Container line = (Container) tree.getCellRenderer()
                    .getTreeCellRendererComponent(tree, path.getLastPathComponent(), false, false, false, row, false);
            JLabel name = (JLabel) line.getComponent(0);
            String slash = name.getFont().isItalic() ? "/" : "";
            lines.add(" ".repeat(path.getPathCount() - 2) + slash + name.getText() + slash
                    + ((JLabel) line.getComponent(1)).getText().stripTrailing());
        }
        return lines;
    }

    private static String labels(Component component) {
        return component instanceof JLabel ? ((JLabel) component).getText()
                : component instanceof JScrollPane ? ""
                : Stream.of(((Container) component).getComponents()).map(Observer::labels).collect(joining());
    }

    private static Map<String, Integer> centre(Component component, Rectangle part) {
        Point corner = component.getLocationOnScreen();
        return Map.of("x", corner.x + (int) part.getCenterX(), "y", corner.y + (int) part.getCenterY());
    }

    /** "Table > Accept" is the Accept nearest to that table. Otherwise the newest window is searched first. */
    private static Component find(String path) {
        String[] names = path.split(" > ");
        Component found = null;
        for (Window window : Window.getWindows()) {
            found = named(window, names[0]).findFirst().orElse(found);
        }
        for (Component around = found; around != null && names.length > 1; around = around.getParent()) {
            found = named(around, names[1]).findFirst().orElse(null);
            if (found != null) {
                break;
            }
        }
        return found;
    }

    private static Stream<Component> named(Component component, String name) {
        if (!component.isShowing()) {
            return Stream.empty();
        }
        if (!(component instanceof JLabel || component instanceof JTabbedPane)
                && component.getAccessibleContext() != null
                && (name.equals(component.getAccessibleContext().getAccessibleName())
                        || name.equals(component.getAccessibleContext().getAccessibleDescription()))) {
            return Stream.of(component);
        }
        Component[] parts = component instanceof Container ? ((Container) component).getComponents() : new Component[0];
        return Stream.of(parts).flatMap(part -> named(part, name));
    }

    private static <T> T onEventThread(Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        SwingUtilities.invokeLater(task);
        return task.get();
    }
}
