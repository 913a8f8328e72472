package io.seckill.orders.webhook;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;

/** A URL to which the merchant has subscribed webhook events. */
@Entity
@Table(name = "webhook_endpoint")
@SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
public class WebhookEndpointEntity {
  @Id public String id;
  public String url;
  public String secret;

  /** Empty subscribes to all types, including those of later releases. */
  @Column(name = "events")
  public List<String> eventTypes;

  public Instant createdAt;
}
