package org.ontoenrich.bridge;

/** A failure whose message is written for the user. */
public class BridgeException extends Exception {
    public BridgeException(String message) {
        super(message);
    }

    public BridgeException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The language model's server wants a key, or another one. */
    public static final class KeyRefused extends BridgeException {
        KeyRefused(String message) {
            super(message);
        }
    }

    /** The call was cancelled, or its backend was stopped on purpose. */
    public static final class Cancelled extends BridgeException {
        public Cancelled() {
            super("Cancelled.");
        }
    }
}
