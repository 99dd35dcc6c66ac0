package org.ontoenrich.protege.ui;

import java.awt.Color;
import java.awt.Cursor;
import java.awt.Font;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.BorderFactory;
import javax.swing.JTextPane;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultStyledDocument;
import javax.swing.text.Position;
import javax.swing.text.SimpleAttributeSet;
import javax.swing.text.StyleConstants;
import javax.swing.text.StyledDocument;
import org.ontoenrich.bridge.Messages.Span;

/** Styled text with links. It is never parsed as markup, so a document's words stay words. */
public final class RichText extends JTextPane {
    public RichText(String name, Consumer<Span> follower) {
        getAccessibleContext().setAccessibleName(name);
        setEditable(false);
        setBackground(UIManager.getColor("Table.background"));
        setBorder(BorderFactory.createEmptyBorder(6, 8, 6, 8));
        MouseAdapter mouse = new MouseAdapter() {
            @Override
            public void mouseMoved(MouseEvent event) {
                setCursor(linkAt(event) == null ? null : Cursor.getPredefinedCursor(Cursor.HAND_CURSOR));
            }

            @Override
            public void mouseClicked(MouseEvent event) {
                if (linkAt(event) != null && SwingUtilities.isLeftMouseButton(event)) {
                    follower.accept(linkAt(event));
                }
            }
        };
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
    }

    public void show(List<Span> spans) {
        StyledDocument document = new DefaultStyledDocument();
        try {
            for (Span span : spans) {
                document.insertString(document.getLength(), span.text, attributes(span));
            }
        } catch (BadLocationException impossible) {
            throw new IllegalStateException(impossible);
        }
        SimpleAttributeSet spacing = new SimpleAttributeSet();
        StyleConstants.setSpaceBelow(spacing, 2);
        document.setParagraphAttributes(0, document.getLength(), spacing, false);
        setDocument(document);
        setCaretPosition(0);
    }

    /** Once laid out, brings the first highlighted span into view with some text around it. */
    public void scrollToMark(List<Span> spans) {
        int offset = spans.stream().takeWhile(span -> !"mark".equals(span.style))
                .mapToInt(span -> span.text.length()).sum();
        SwingUtilities.invokeLater(() -> {
            Rectangle2D mark = bounds(offset);
            if (mark != null) {
                int height = getVisibleRect().height;
                scrollRectToVisible(new Rectangle2D.Double(0, mark.getY() - height / 3.0, 1, height).getBounds());
            }
        });
    }

    private Span linkAt(MouseEvent event) {
        Position.Bias[] bias = new Position.Bias[1];
        int offset = getUI().viewToModel2D(this, event.getPoint(), bias);
        Rectangle2D caret = bounds(offset);
        if (caret == null || event.getY() > caret.getMaxY() || Math.abs(event.getX() - caret.getX()) > 12) {
            return null;
        }
        int character = event.getX() < caret.getX() ? Math.max(0, offset - 1) : offset;
        return (Span) getStyledDocument().getCharacterElement(character).getAttributes().getAttribute(Span.class);
    }

    private Rectangle2D bounds(int offset) {
        try {
            return modelToView2D(offset);
        } catch (BadLocationException outside) {
            return null;
        }
    }

    private static SimpleAttributeSet attributes(Span span) {
        Font font = UIManager.getFont("Table.font");
        SimpleAttributeSet style = new SimpleAttributeSet();
        StyleConstants.setFontFamily(style, font.getFamily());
        StyleConstants.setFontSize(style, font.getSize() + ("title".equals(span.style) ? 3 : 0));
        StyleConstants.setBold(style, "title".equals(span.style) || "heading".equals(span.style));
        if ("gap".equals(span.style)) {
            StyleConstants.setFontSize(style, font.getSize() / 3);
        } else if ("mark".equals(span.style)) {
            StyleConstants.setBackground(style, Look.MARK);
            StyleConstants.setForeground(style, Color.BLACK);
        } else if ("quiet".equals(span.style)) {
            StyleConstants.setForeground(style, Look.QUIET);
        } else if ("problem".equals(span.style)) {
            StyleConstants.setForeground(style, Look.PROBLEM);
        }
        if (span.iri != null || span.document != null) {
            StyleConstants.setForeground(style, Look.LINK);
            style.addAttribute(Span.class, span);
        }
        return style;
    }
}
