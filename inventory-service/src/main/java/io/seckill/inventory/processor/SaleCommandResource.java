package io.seckill.inventory.processor;

import io.seckill.domain.command.CommandBatch;
import io.seckill.domain.error.Validation;
import io.seckill.domain.json.Json;
import io.vertx.core.Future;
import io.vertx.core.http.HttpServerResponse;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.concurrent.CompletionStage;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;

/**
 * Receives command batches from gateways, and from instances that do not own the sale's lock. It
 * runs on the event loop.
 */
@Path("/internal/sales/{saleId}/commands")
public final class SaleCommandResource {
  private static final String BATCH_SIZE_MESSAGE =
      "must have at most " + CommandBatch.MAX_COMMANDS + " entries";

  private final SaleCommandRouter router;

  SaleCommandResource(SaleCommandRouter router) {
    this.router = router;
  }

  @POST
  @Produces("application/json")
  public CompletionStage<byte[]> submitBatch(
      @RestPath String saleId,
      @RestQuery(SaleCommandRouter.FORWARDED_PARAMETER) boolean forwarded,
      HttpServerResponse response,
      byte[] body) {
    CommandBatch batch = Json.read(body, CommandBatch.class);
    Validation.require(
        batch.commands().size() <= CommandBatch.MAX_COMMANDS, "commands", BATCH_SIZE_MESSAGE);
    Future<CommandBatch.Result> result =
        forwarded
            ? router
                .submitBatchLocally(saleId, batch, response::closed)
                .recover(failure -> SaleCommandRouter.createLockConflictFailure(saleId))
            : router.submitBatch(saleId, batch, response::closed);
    return result.map(Json::toBytes).toCompletionStage();
  }
}
