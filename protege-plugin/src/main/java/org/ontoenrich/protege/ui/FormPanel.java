package org.ontoenrich.protege.ui;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.Rectangle;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.swing.Box;
import javax.swing.DefaultListCellRenderer;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.text.JTextComponent;
import org.ontoenrich.bridge.Messages.Choice;
import org.ontoenrich.bridge.Messages.Field;
import org.protege.editor.core.ui.util.AugmentedJTextField;

/** Shows the fields that the backend describes. It gives their values back unread: Python checks them. */
public final class FormPanel extends JPanel {
    private static final int COLUMNS = 36;
    private static final int CHECKS_SHOWN = 5;
    private static final int CHECKS_SHOWN_ALONE = 14;

    private final Map<String, Supplier<JsonElement>> readers = new LinkedHashMap<>();
    private final Map<Field, List<JComponent>> lines = new LinkedHashMap<>();
    private final JsonObject first;
    private final Supplier<Choice> picker;
    private final Runnable changed;

    /** `values` override those of the fields. `picker` asks for any concept, and may give null. */
    public FormPanel(List<Field> fields, JsonObject values, Supplier<Choice> picker, Runnable changed) {
        super(new GridBagLayout());
        this.picker = picker;
        this.changed = () -> {
            enableFields();
            changed.run();
        };
        GridBagConstraints place = new GridBagConstraints();
        place.insets = new Insets(3, 4, 3, 4);
        place.fill = GridBagConstraints.HORIZONTAL;
        place.anchor = GridBagConstraints.FIRST_LINE_START;
        for (Field field : fields) {
            JComponent input = input(field, values.has(field.name) ? values.get(field.name) : field.value);
            input.getAccessibleContext().setAccessibleName(field.label);
            JLabel label = new JLabel("toggle".equals(field.type) ? "" : field.label, JLabel.TRAILING);
            lines.put(field, List.of(label, input));
            place.gridx = 0;
            place.weightx = 0;
            place.ipady = 6;
            add(label, place);
            place.gridx = 1;
            place.weightx = 1;
            place.ipady = 0;
            add(input, place);
        }
        place.weighty = 1;
        add(Box.createGlue(), place);
        first = values();
        enableFields();
    }

    /** The answers that the user has changed. */
    JsonObject edits() {
        JsonObject edits = values();
        first.keySet().stream().filter(name -> first.get(name).equals(edits.get(name))).forEach(edits::remove);
        return edits;
    }

    public JsonObject values() {
        JsonObject values = new JsonObject();
        readers.forEach((name, reader) -> values.add(name, reader.get()));
        return values;
    }

    /** Some fields apply only while another is set, or empty. */
    private void enableFields() {
        lines.forEach((field, parts) -> {
            boolean applies = (field.ifSet == null || isSet(field.ifSet))
                    && (field.ifEmpty == null || !isSet(field.ifEmpty));
            parts.forEach(part -> enable(part, applies));
        });
    }

    private boolean isSet(String name) {
        return readers.containsKey(name) && !readers.get(name).get().getAsString().isEmpty();
    }

    private static void enable(Component component, boolean enabled) {
        component.setEnabled(enabled);
        if (component instanceof Container) {
            Stream.of(((Container) component).getComponents()).forEach(part -> enable(part, enabled));
        }
    }

    private JComponent input(Field field, JsonElement value) {
        switch (field.type) {
            case "toggle":
                JCheckBox toggle = check(field.label, value.getAsBoolean());
                toggle.setToolTipText(Look.tip(field.help));
                readers.put(field.name, () -> new JsonPrimitive(toggle.isSelected()));
                return toggle;
            case "choice":
            case "concept":
                return choice(field, value.getAsString());
            case "concepts":
            case "checks":
                return checks(field, value.getAsJsonArray());
            case "paragraph":
                JTextArea area = new JTextArea(value.getAsString(), 3, COLUMNS);
                area.setLineWrap(true);
                area.setWrapStyleWord(true);
                area.setFont(new JTextField().getFont());
                area.setBorder(null);
                return new JScrollPane(text(field, area));
            default:
                return text(field, new AugmentedJTextField(value.getAsString(), COLUMNS, field.help));
        }
    }

    private JTextComponent text(Field field, JTextComponent input) {
        input.setToolTipText(Look.tip(field.help));
        Look.onTyping(input, changed);
        readers.put(field.name, () -> new JsonPrimitive(input.getText()));
        return input;
    }

    private JComponent choice(Field field, String value) {
        JComboBox<Choice> box = new JComboBox<>(field.choices.toArray(Choice[]::new));
        box.setRenderer(Look.literal(new DefaultListCellRenderer()));
        box.setPreferredSize(new Dimension(0, box.getPreferredSize().height));
        field.choices.stream().filter(choice -> choice.value.equals(value)).forEach(box::setSelectedItem);
        box.addActionListener(event -> changed.run());
        readers.put(field.name, () -> new JsonPrimitive(((Choice) box.getSelectedItem()).value));
        return "choice".equals(field.type) ? box : withPicker(box, other -> {
            box.addItem(other);
            box.setSelectedItem(other);
        });
    }

    private JComponent checks(Field field, JsonArray value) {
        Map<String, JCheckBox> checks = new LinkedHashMap<>();
        Box list = Box.createVerticalBox();
        for (Choice choice : field.choices) {
            checks.put(choice.value, check(choice.label, value.contains(new JsonPrimitive(choice.value))));
            list.add(checks.get(choice.value));
        }
        readers.put(field.name, () -> {
            JsonArray ticked = new JsonArray();
            checks.keySet().stream().filter(iri -> checks.get(iri).isSelected()).forEach(ticked::add);
            return ticked;
        });
        JScrollPane scroller = new JScrollPane(list);
        int line = new JCheckBox(" ").getPreferredSize().height;
        boolean alone = "checks".equals(field.type);
        scroller.setPreferredSize(new Dimension(0, line * (alone ? CHECKS_SHOWN_ALONE : CHECKS_SHOWN) + 4));
        scroller.getVerticalScrollBar().setUnitIncrement(line);
        return alone ? scroller : withPicker(scroller, other -> {
            checks.values().forEach(check -> check.setSelected(false)); // A second parent can be ticked again.
            list.add(checks.computeIfAbsent(other.value, iri -> check(other.label, false)), 0);
            checks.get(other.value).setSelected(true);
            list.revalidate();
            list.scrollRectToVisible(new Rectangle());
        });
    }

    private JCheckBox check(String label, boolean ticked) {
        JCheckBox check = Look.literal(new JCheckBox());
        check.setText(label);
        check.setSelected(ticked);
        check.addItemListener(event -> changed.run());
        return check;
    }

    private JComponent withPicker(JComponent input, Consumer<Choice> receiver) {
        JPanel panel = new JPanel(new BorderLayout());
        panel.add(input);
        panel.add(Look.row(Look.button(Look.action("Other…", "Pick any concept", () -> {
            Choice other = picker.get();
            if (other != null) {
                receiver.accept(other);
            }
        }))), BorderLayout.LINE_END);
        return panel;
    }
}
