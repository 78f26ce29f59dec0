package dev.halom.benchmarks.workload;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.UUID;

/** Error texts of which each number is another cause, with ids and times that vary around it. */
public final class Causes {
    private static final List<String> SERVICES = words(
            "Apollo Billing Catalog Ledger Mailer Search Storage Gateway Tickets Payroll Routing Pricing Identity Archive Calendar Shipping Scoring Imaging Metering Consent Booking Invoice Profile Quoting Payments Reviews Surveys Tracing Uploads Wallets Rosters Refunds");
    private static final List<String> VERBS = words(
            "update delete create fetch merge lock index export import verify sign render publish resolve attach detach restore archive encode decode assign cancel approve submit refresh rotate mount commit enqueue convert rename reserve");
    private static final List<String> NOUNS = words(
            "contact invoice ticket booking shipment contract report payment coupon voucher message channel session profile account bundle license catalog document template schedule snapshot manifest webhook pipeline segment campaign dataset receipt transfer policy reminder");
    private static final double PERSONAL_SHARE = 0.05;
    private static final long FIRST_SECOND =
            Instant.parse("2026-01-01T00:00:00Z").getEpochSecond();

    private Causes() {}

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }

    public static String tool(int cause) {
        return SERVICES.get(cause % 32).toLowerCase(Locale.ROOT) + "_api";
    }

    /** There are 32,768 causes. */
    public static String error(int cause, SplittableRandom random) {
        String customer = random.nextDouble() < PERSONAL_SHARE
                ? "lead." + random.nextInt(100_000) + "@example.com"
                : "cus_" + (1_000_000 + random.nextInt(9_000_000));
        return SERVICES.get(cause % 32) + "Error: could not " + VERBS.get(cause / 32 % 32) + " the "
                + NOUNS.get(cause / 1024)
                + " for " + customer + " at " + Instant.ofEpochSecond(FIRST_SECOND + random.nextInt(30_000_000))
                + " after " + (1_000 + random.nextInt(30_000)) + " ms, upstream refused request "
                + new UUID(random.nextLong(), random.nextLong())
                + " and it will not be retried";
    }
}
