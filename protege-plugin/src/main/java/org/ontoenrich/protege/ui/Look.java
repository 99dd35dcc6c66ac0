package org.ontoenrich.protege.ui;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Component;
import java.awt.FlowLayout;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.Insets;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.event.ActionEvent;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Map;
import java.util.function.Function;
import javax.swing.AbstractAction;
import javax.swing.Action;
import javax.swing.Icon;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JTextArea;
import javax.swing.UIManager;
import javax.swing.event.DocumentEvent;
import javax.swing.event.DocumentListener;
import javax.swing.text.JTextComponent;
import org.ontoenrich.protege.editor.Status;

/** Colours and small widgets that the views share. */
public final class Look {
    public static final Color LINK = new Color(0x1A5FB4);
    public static final Color QUIET = new Color(0x707070);
    public static final Color PROBLEM = new Color(0xB3261E);
    public static final Color MARK = new Color(0xFFF1A8);
    public static final Color BAR = new Color(0xCFA500);
    public static final Color TRACK = new Color(0xDCDCDC);
    public static final Color IDLE_SELECTION = new Color(0xE6ECF5);
    public static final Color NEW = new Color(0x2E8540);

    private Look() {
    }

    /** Swing would render text that starts with an html tag, and fetch its images. */
    public static <T extends JComponent> T literal(T component) {
        component.putClientProperty("html.disable", true);
        return component;
    }

    public static String tip(String text) {
        String escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace("\n", "<br>");
        return text.isEmpty() ? null : "<html>" + escaped;
    }

    public static JLabel quietLabel() {
        JLabel label = literal(new JLabel());
        label.setForeground(QUIET);
        return label;
    }

    /** Text that wraps, and can be copied. */
    public static JTextArea note(String text, int columns) {
        JTextArea note = new JTextArea(text, 0, columns);
        note.setEditable(false);
        note.setLineWrap(true);
        note.setWrapStyleWord(true);
        note.setOpaque(false);
        note.setBorder(null);
        note.setFont(UIManager.getFont("Label.font"));
        note.setSize(note.getPreferredSize()); // It can tell its height only once it has a width.
        return note;
    }

    public static Action action(String name, String tip, Runnable effect) {
        Action action = new AbstractAction(name) {
            @Override
            public void actionPerformed(ActionEvent event) {
                effect.run();
            }
        };
        action.putValue(Action.SHORT_DESCRIPTION, tip);
        return action;
    }

    public static JButton button(Action action) {
        JButton button = new JButton(action);
        button.setMargin(new Insets(2, 8, 2, 8));
        return button;
    }

    public static JPanel row(Component... parts) {
        JPanel row = new JPanel(new FlowLayout(FlowLayout.LEADING, 3, 0));
        for (Component part : parts) {
            row.add(part);
        }
        return row;
    }

    public static void onTyping(JTextComponent field, Runnable effect) {
        field.getDocument().addDocumentListener(new DocumentListener() {
            @Override
            public void insertUpdate(DocumentEvent event) {
                effect.run();
            }

            @Override
            public void removeUpdate(DocumentEvent event) {
                effect.run();
            }

            @Override
            public void changedUpdate(DocumentEvent event) {
            }
        });
    }

    /** `menu` gives the context menu for a point, or null. */
    static void onMenu(JComponent component, Function<Point, JPopupMenu> menu) {
        component.addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent event) {
                JPopupMenu shown = event.isPopupTrigger() ? menu.apply(event.getPoint()) : null;
                if (shown != null) {
                    shown.show(component, event.getX(), event.getY());
                }
            }

            @Override
            public void mouseReleased(MouseEvent event) {
                mousePressed(event);
            }
        });
    }

    static Graphics2D smooth(Graphics graphics) {
        Graphics2D pen = (Graphics2D) graphics.create();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        return pen;
    }

    /** Says why a component is empty. */
    static void paintHint(Graphics graphics, JComponent component, String hint) {
        Graphics2D pen = smooth(graphics);
        Rectangle area = component.getVisibleRect();
        pen.setColor(QUIET);
        int left = Math.max(4, (area.width - pen.getFontMetrics().stringWidth(hint)) / 2);
        pen.drawString(hint, area.x + left, area.y + area.height / 2);
        pen.dispose();
    }

    private abstract static class SquareIcon implements Icon {
        final int size;

        SquareIcon(int size) {
            this.size = size;
        }

        @Override
        public int getIconWidth() {
            return size;
        }

        @Override
        public int getIconHeight() {
            return size;
        }
    }

    /** The outline of a concept's icon. */
    static final class GhostIcon extends SquareIcon {
        GhostIcon() {
            super(16);
        }

        @Override
        public void paintIcon(Component component, Graphics graphics, int x, int y) {
            Graphics2D pen = smooth(graphics);
            pen.setColor(component.isOpaque() ? component.getForeground() : NEW);
            pen.setStroke(new BasicStroke(1.5f));
            pen.drawOval(x + 2, y + 2, size - 5, size - 5);
            pen.dispose();
        }
    }

    /** A shape as well as a colour for each status. */
    static final class StatusIcon extends SquareIcon {
        private static final Map<Status, Color> COLOURS =
                Map.of(Status.OPEN, Color.GRAY, Status.REJECTED, PROBLEM, Status.PENDING, BAR, Status.MISSING, BAR);
        private final Status status;
        private final boolean selected;

        StatusIcon(Status status, boolean selected) {
            super(12);
            this.status = status;
            this.selected = selected;
        }

        @Override
        public void paintIcon(Component component, Graphics graphics, int x, int y) {
            Graphics2D pen = smooth(graphics);
            pen.translate(x, y);
            pen.setStroke(new BasicStroke(status == Status.OPEN ? 1 : 2, BasicStroke.CAP_ROUND,
                    BasicStroke.JOIN_ROUND));
            pen.setColor(selected ? component.getForeground() : COLOURS.getOrDefault(status, NEW));
            if (status == Status.OPEN) {
                pen.drawOval(2, 2, 8, 8);
            } else if (status == Status.REJECTED) {
                pen.drawLine(2, 2, 9, 9);
                pen.drawLine(9, 2, 2, 9);
            } else if (status == Status.MISSING) {
                pen.drawPolygon(new int[] {1, 6, 11}, new int[] {10, 1, 10}, 3);
            } else if (status == Status.PENDING) {
                pen.fillOval(1, 1, 10, 10);
            } else {
                pen.drawPolyline(new int[] {1, 4, 10}, new int[] {6, 9, 2}, 3);
            }
            pen.dispose();
        }
    }
}
