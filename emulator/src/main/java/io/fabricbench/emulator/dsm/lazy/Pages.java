package io.fabricbench.emulator.dsm.lazy;

import io.fabricbench.emulator.dsm.Ledger;
import io.fabricbench.emulator.dsm.Memory;
import io.fabricbench.emulator.dsm.Span;
import io.fabricbench.emulator.dsm.Step;
import io.fabricbench.emulator.dsm.Tally;
import io.fabricbench.emulator.engine.Counter;
import io.fabricbench.emulator.engine.Time;
import io.fabricbench.emulator.host.Core;
import io.fabricbench.emulator.host.HostSpec;
import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The states of one node's pages: invalid, clean, or written since the last release. A home's copy is always valid. */
final class Pages {
    private static final byte[] NO_TWIN = {};

    private final Site site;
    private final Link link;
    private final Memory memory;
    private final Core core;
    private final Ledger ledger;
    private final HostSpec host;

    /** The written pages and their twins. A home writes the master copy, and so needs none. */
    private final Int2ObjectAVLTreeMap<byte[]> written = new Int2ObjectAVLTreeMap<>();

    Pages(Site site, Link link) {
        this.site = site;
        this.link = link;
        this.memory = site.memory();
        this.core = site.processor().core();
        this.ledger = site.processor().ledger();
        this.host = core.host().spec();
    }

    /** Takes a step's faults one at a time, as a program would. */
    void fault(Step.Work work, Runnable done) {
        IntArrayList toWrite = lacking(work.writes(), Memory.Access.WRITE);
        fault(
                toWrite,
                0,
                Memory.Access.WRITE,
                () -> fault(lacking(work.reads(), Memory.Access.READ), 0, Memory.Access.READ, done));
    }

    private IntArrayList lacking(List<Span> spans, Memory.Access wanted) {
        IntArrayList pages = new IntArrayList();
        for (Span span : spans) {
            for (int page = memory.pageOf(span.first());
                    span.count() > 0 && page <= memory.pageOf(span.end() - 1);
                    page++) {
                if (memory.access(page).compareTo(wanted) < 0) {
                    pages.add(page);
                }
            }
        }
        return pages;
    }

    private void fault(IntArrayList pages, int from, Memory.Access wanted, Runnable done) {
        for (int index = from; index < pages.size(); index++) {
            int page = pages.getInt(index);
            if (memory.access(page) == wanted) {
                continue;
            }
            ledger.enter(Ledger.Account.FAULTS);
            ledger.count(Tally.PAGE_FAULTS, 1);
            core.spend(host.kernel().faultPs());
            if (memory.access(page) == Memory.Access.NONE) {
                int next = index + 1;
                link.fetch(page, () -> {
                    ledger.count(Tally.PAGES_FETCHED, 1);
                    core.host()
                            .node()
                            .count(Counter.BYTES_DELIVERED, site.space().pageBytes());
                    allow(page, wanted);
                    fault(pages, next, wanted, done);
                });
                return;
            }
            allow(page, wanted);
        }
        done.run();
    }

    private void allow(int page, Memory.Access access) {
        memory.protect(page, access);
        if (access == Memory.Access.WRITE && site.isHome(page)) {
            written.put(page, NO_TWIN);
        } else if (access == Memory.Access.WRITE) {
            ledger.count(Tally.TWINS, 1);
            core.chargeCopy(site.space().pageBytes(), 1);
            written.put(page, memory.frame(page).clone());
        }
    }

    /** Makes the written pages clean. Once their homes have the changes, gives the notices of those that changed. */
    void flush(Consumer<int[]> done) {
        Ledger.Account before = ledger.enter(Ledger.Account.DIFFS);
        IntArrayList changed = new IntArrayList();
        List<Diff> diffs = new ArrayList<>();
        for (int page : written.keySet()) {
            memory.protect(page, Memory.Access.READ);
            if (site.isHome(page) || addDiff(page, diffs)) {
                changed.add(page);
            }
        }
        int protectCalls = Notices.of(new IntArrayList(written.keySet())).length / Notices.WORDS;
        core.spend(protectCalls * host.kernel().callPs());
        written.clear();
        ledger.count(Tally.WRITE_NOTICES, changed.size());
        link.sendDiffs(diffs, () -> {
            ledger.enter(before);
            done.accept(Notices.of(changed));
        });
    }

    /** Comparing reads two pages, at the rate of a copy. */
    private boolean addDiff(int page, List<Diff> diffs) {
        Diff diff = Diff.between(page, written.get(page), memory.frame(page));
        core.spend(Time.transferPs(2L * site.space().pageBytes(), host.copyPsPerByte()));
        if (diff.runs().isEmpty()) {
            return false;
        }
        ledger.count(Tally.DIFFS, 1);
        ledger.count(Tally.DIFF_BYTES, diff.sizeBytes());
        core.host().node().count(Counter.BYTES_DELIVERED, diff.sizeBytes());
        diffs.add(diff);
        return true;
    }

    /** Whether invalidating by some notices would lose changes that have not been flushed. */
    boolean wouldLose(IntList notices) {
        return !written.isEmpty()
                && IntStream.range(0, notices.size() / Notices.WORDS)
                        .anyMatch(notice -> Notices.anyPage(
                                notices, notice, page -> !site.isHome(page) && written.containsKey(page)));
    }

    void invalidate(IntList notices) {
        for (int notice = 0; notice < notices.size() / Notices.WORDS; notice++) {
            if (Notices.anyPage(notices, notice, this::invalidate)) {
                core.spend(host.kernel().callPs());
            }
        }
    }

    private boolean invalidate(int page) {
        if (site.isHome(page) || memory.access(page) == Memory.Access.NONE) {
            return false;
        }
        memory.protect(page, Memory.Access.NONE);
        ledger.count(Tally.INVALIDATIONS, 1);
        return true;
    }
}
