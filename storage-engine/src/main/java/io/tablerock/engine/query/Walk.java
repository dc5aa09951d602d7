package io.tablerock.engine.query;

/** Offers rows to a page in key order, and can be taken up again where it stopped. Used by one thread at a time. */
interface Walk {
    /** Goes on until the page stops it, or to its end, and returns whether that was reached. Blocks. */
    boolean resume(PageFill page);

    /** Roughly the memory that it takes between slices. */
    int heldBytes();

    static int heapBytesOf(byte[] key) {
        return key.length + 32;
    }
}
