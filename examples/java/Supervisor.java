import dev.halom.client.Halom;
import dev.halom.client.Outcome;
import dev.halom.client.Run;

/** A supervisor and a subagent, with no model. Run it twice: the second time, the subagent knows the fix. */
public class Supervisor {
    private static final String FIX = "send the X-Version header";

    public static void main(String[] args) {
        try (Halom memory = Halom.connect(); Run run = memory.run("outreach")) {
            run.decision("enrich before draft");
            boolean firstTry = run.subagent("company_lookup").call(Supervisor::lookUp);
            System.out.println(firstTry ? "It worked the first time." : "It failed once, and Halom now has the fix.");
            run.finish(Outcome.SUCCESS, 0.04);
        }
    }

    private static boolean lookUp(Run run) {
        String system = "You look up companies.\n" + run.prompt();
        System.out.println(system);
        boolean knowsTheFix = system.contains(FIX);
        if (!knowsTheFix) {
            run.failure("Apollo 403", "apollo", FIX);
        }
        run.finish(Outcome.SUCCESS);
        return knowsTheFix;
    }
}
