package dev.lazaret.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.lazaret.access.AccessDeniedException;
import dev.lazaret.access.Actor;
import dev.lazaret.access.Role;
import dev.lazaret.audit.AuditEntry;
import dev.lazaret.document.Verdict;
import dev.lazaret.error.UsageException;
import dev.lazaret.store.ReviewItem.State;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class ReviewQueueTest extends OnBothDatabases {
  private static final Actor FINANCE = actor("fay", Role.FINANCE);

  private ReviewItem queued(Sample sample) {
    return store.review().about(sample.uploadTo(store, ANN).id(), REVIEWER).get(0);
  }

  @Test
  void financeWorksPaymentChangesAndSeesNothingElse() {
    ReviewItem payment =
        queued(Sample.of("a.eml", "Bank").changingAccountTo("DE89370400440532013000"));
    ReviewItem quarantine = queued(Sample.of("b.txt", "Risky").quarantined("risk"));
    ReviewQueue queue = store.review();

    assertThat(queue.list(State.OPEN, null, null, 10, FINANCE).items()).containsExactly(payment);
    assertThat(queue.paymentChange(payment.id(), FINANCE).orElseThrow().details())
        .containsExactly("DE89370400440532013000");
    assertThatThrownBy(() -> queue.get(quarantine.id(), FINANCE))
        .hasMessageContaining("There is no item");
    assertThatThrownBy(
            () -> queue.resolve(payment.id(), State.RELEASED, payment.sha256(), "Called", REVIEWER))
        .isInstanceOf(AccessDeniedException.class);
    assertThatThrownBy(() -> queue.waiting(OPERATOR)).isInstanceOf(AccessDeniedException.class);

    assertThat(
            queue
                .resolve(payment.id(), State.CONFIRMED, payment.sha256(), null, FINANCE)
                .decidedBy())
        .isEqualTo("fay");
    assertThatThrownBy(
            () -> queue.resolve(payment.id(), State.RELEASED, payment.sha256(), "Why not", FINANCE))
        .hasMessageContaining("already decided");
    assertThat(queue.waiting(REVIEWER)).isEqualTo(1);
  }

  @Test
  void aReleaseNeedsAReasonAndTheDigestThatWasSeen() {
    ReviewItem item = queued(Sample.of("b.txt", "Risky").quarantined("risk"));
    ReviewQueue queue = store.review();

    assertThatThrownBy(() -> queue.resolve(item.id(), State.RELEASED, item.sha256(), " ", REVIEWER))
        .isInstanceOf(UsageException.class);
    assertThatThrownBy(
            () -> queue.resolve(item.id(), State.RELEASED, "0".repeat(64), "Fine", REVIEWER))
        .isInstanceOf(UsageException.class);
    assertThat(events("review.refused"))
        .extracting(AuditEntry::result)
        .containsExactly("no-reason", "other-digest");
    assertThat(store.decisions().released(item.sha256())).isFalse();

    queue.resolve(item.id(), State.RELEASED, item.sha256(), "Fine", REVIEWER);
    assertThat(store.decisions().released(item.sha256())).isTrue();
  }

  @Test
  void aConfirmationOutlastsThePurgeOfItsDocumentAndCanStillBeReversed() {
    ReviewItem item = queued(Sample.of("a.eml", "Bank").changingAccountTo("BE68 5390 0754 7034"));
    store.review().resolve(item.id(), State.CONFIRMED, item.sha256(), "Denied", FINANCE);
    store.purge(ANN.task(), OPERATOR);

    assertThat(store.decisions().fraudulent()).accepts("be68539007547034");
    assertThat(store.review().list(State.CONFIRMED, null, null, 10, FINANCE).items())
        .extracting(ReviewItem::id)
        .containsExactly(item.id());
    assertThat(store.review().paymentChange(item.id(), FINANCE)).isEmpty();

    store.review().reverse(item.id(), "The supplier was wrong", FINANCE);
    assertThat(store.decisions().fraudulent()).rejects("be68539007547034");
  }

  @Test
  void expiredEvidenceIsNotReleasedAndItsFraudStillBinds() {
    ReviewItem item = queued(Sample.of("a.eml", "Bank").changingAccountTo("BE68 5390 0754 7034"));
    pass(Duration.ofDays(91));
    store.evidence().expire();

    assertThatThrownBy(
            () -> store.review().resolve(item.id(), State.RELEASED, item.sha256(), "Rang", FINANCE))
        .hasMessageContaining("expired");
    store.review().resolve(item.id(), State.CONFIRMED, item.sha256(), null, FINANCE);
    assertThat(store.decisions().fraudulent()).accepts("be68539007547034");
  }

  @Test
  void aConfirmedQuarantineWithdrawsAnEarlierCopyFromListings() {
    Sample.of("a.txt", "Same bytes").uploadTo(store, BOB);
    ReviewItem item = queued(Sample.of("b.txt", "Same bytes").quarantined("risk"));
    store.review().resolve(item.id(), State.CONFIRMED, item.sha256(), null, REVIEWER);

    assertThat(store.catalogue().forTask(BOB, Catalogue.TaskFilter.ALL, null, 10).items())
        .extracting(Summary::verdict, Summary::name)
        .containsExactly(tuple(Verdict.QUARANTINED, null));
  }

  @Test
  void malwareIsNeverReleasedAndEndsAnEarlierRelease() {
    ReviewItem risky = queued(Sample.of("b.txt", "Same bytes").quarantined("risk"));
    store.review().resolve(risky.id(), State.RELEASED, risky.sha256(), "Fine", REVIEWER);
    ReviewItem infected = queued(Sample.of("b.txt", "Same bytes").quarantined("malware"));

    assertThatThrownBy(
            () ->
                store
                    .review()
                    .resolve(infected.id(), State.RELEASED, infected.sha256(), "Fine", REVIEWER))
        .hasMessageContaining("never released");
    assertThat(store.decisions().released(risky.sha256())).isFalse();
  }
}
