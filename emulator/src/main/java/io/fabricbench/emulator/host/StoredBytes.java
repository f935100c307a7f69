package io.fabricbench.emulator.host;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Arrays;

/** Ordinary memory. It is sparse: a page takes room once written, and reads as zeros until then. */
public final class StoredBytes implements Content {
    private static final int PAGE_BYTES = 1 << 16;

    private final long sizeBytes;
    private final Long2ObjectOpenHashMap<byte[]> pages = new Long2ObjectOpenHashMap<>(1);

    public StoredBytes(long sizeBytes) {
        this.sizeBytes = sizeBytes;
    }

    @Override
    public void read(long offset, byte[] to, int at, int length) {
        for (int done = 0; done < length; ) {
            int within = (int) ((offset + done) % PAGE_BYTES);
            int bytes = Math.min(length - done, PAGE_BYTES - within);
            byte[] page = pages.get((offset + done) / PAGE_BYTES);
            if (page == null) {
                Arrays.fill(to, at + done, at + done + bytes, (byte) 0);
            } else {
                System.arraycopy(page, within, to, at + done, bytes);
            }
            done += bytes;
        }
    }

    @Override
    public void write(long offset, byte[] from, int at, int length) {
        for (int done = 0; done < length; ) {
            int within = (int) ((offset + done) % PAGE_BYTES);
            int bytes = Math.min(length - done, PAGE_BYTES - within);
            long number = (offset + done) / PAGE_BYTES;
            byte[] page = pages.get(number);
            if (page == null) {
                page = new byte[(int) Math.min(PAGE_BYTES, sizeBytes - number * PAGE_BYTES)];
                pages.put(number, page);
            }
            System.arraycopy(from, at + done, page, within, bytes);
            done += bytes;
        }
    }
}
