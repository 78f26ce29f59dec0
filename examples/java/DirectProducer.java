import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Reports a run straight to Halom's topics, with no HTTP. Its argument is Kafka's bootstrap servers. */
public class DirectProducer {
    public static void main(String[] args) throws Exception {
        String runId = UUID.randomUUID().toString();
        String task = "invoice_matching";
        List<Map.Entry<String, Map<String, Object>>> events = List.of(
                Map.entry("halom.decisions", Map.of("task_type", task, "run_id", runId,
                        "content", "match on the order number first")),
                Map.entry("halom.failures", Map.of("task_type", task, "run_id", runId,
                        "tool", "ledger", "error", "Ledger 409: period is closed", "fix", "post to the open period")),
                Map.entry("halom.runs", Map.of("task_type", task, "run_id", runId,
                        "outcome", "success", "cost_usd", 0.02)));

        ObjectMapper json = new ObjectMapper();
        Map<String, Object> settings = Map.of("bootstrap.servers", args[0]);
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            for (var event : events) {
                // Any key will do. The run id keeps one run's events of a topic in order.
                producer.send(new ProducerRecord<>(event.getKey(), runId, json.writeValueAsString(event.getValue()))).get();
            }
        }
        System.out.println("Reported run " + runId + ". See: halom lessons " + task);
    }
}
