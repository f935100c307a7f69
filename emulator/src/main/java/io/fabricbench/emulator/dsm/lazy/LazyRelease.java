package io.fabricbench.emulator.dsm.lazy;

import io.fabricbench.emulator.dsm.Coherence;
import io.fabricbench.emulator.dsm.Meeting;
import io.fabricbench.emulator.dsm.Memory;
import io.fabricbench.emulator.dsm.Step;

/**
 * One node's protocol. A release puts its changes at their homes, publishes notices, and passes its vector time on. An
 * acquire invalidates the pages of the notices that the time it was passed covers, and its own does not.
 */
public final class LazyRelease implements Coherence {
    private final Site site;
    private final Link link;
    private final Pages pages;
    private final Meeting meeting = new Meeting();
    private VectorTime time;

    /** The latest of the times that signals have brought. */
    private VectorTime heard;

    public LazyRelease(Site site, Link link) {
        this.site = site;
        this.link = link;
        this.pages = new Pages(site, link);
        this.time = VectorTime.zero(site.space().nodes());
        this.heard = time;
        link.onSignal(theirs -> {
            heard = heard.max(theirs);
            meeting.signal();
        });
    }

    @Override
    public Memory memory() {
        return site.memory();
    }

    @Override
    public void prepare(Step.Work work, Runnable done) {
        pages.fault(work, done);
    }

    @Override
    public void acquire(int lock, Runnable done) {
        link.lock(lock, released -> catchUp(released, done));
    }

    @Override
    public void release(int lock, Runnable done) {
        flush(() -> link.unlock(lock, time, done));
    }

    @Override
    public void meet(Step.Meet how, Runnable done) {
        Runnable catchUp = () -> catchUp(heard, done);
        int others = site.space().nodes() - 1;
        if (site.processor().isMaster()) {
            switch (how) {
                case BARRIER -> flush(() -> await(others, () -> dismiss(catchUp)));
                case FORK -> flush(() -> dismiss(done));
                case JOIN -> await(others, catchUp);
            }
        } else {
            switch (how) {
                case BARRIER -> arrive(() -> await(1, catchUp));
                case FORK -> await(1, catchUp);
                case JOIN -> arrive(done);
            }
        }
    }

    private void await(int signals, Runnable then) {
        meeting.await(signals, () -> site.processor().submit(then));
    }

    private void arrive(Runnable then) {
        flush(() -> {
            link.signal(0, time);
            then.run();
        });
    }

    private void dismiss(Runnable then) {
        VectorTime latest = time.max(heard);
        for (int node = 1; node < site.space().nodes(); node++) {
            link.signal(node, latest);
        }
        then.run();
    }

    private void flush(Runnable then) {
        pages.flush(notices -> {
            link.publish(notices);
            time = time.plus(site.number(), notices.length / Notices.WORDS);
            then.run();
        });
    }

    private void catchUp(VectorTime theirs, Runnable done) {
        link.notices(time, theirs, notices -> {
            Runnable invalidate = () -> {
                pages.invalidate(notices);
                time = time.max(theirs);
                done.run();
            };
            if (pages.wouldLose(notices)) {
                flush(invalidate);
            } else {
                invalidate.run();
            }
        });
    }
}
