openapi: "3.1.0"
info:
  title: Seckill
  version: "0.1.0"
  description: |
    The API of an open flash-sale system.

    - Times are RFC 3339 with an offset. Money is an integer in the currency's minor unit.
    - A list is `{"items", "next"}`. Pass `next` as `?cursor=` until it is null.
    - An error is an RFC 9457 problem with a stable `code`. After 429 or 503, wait for `Retry-After` and repeat the same request.
    - An unknown field in a request is rejected, unless its schema says otherwise. Responses may gain fields.
  license:
    name: Apache-2.0
    identifier: Apache-2.0
servers:
  - url: /
x-codes:
  - malformed
  - forbidden
  - method-not-allowed
  - too-large
  - rate-limited
  - internal
  - unavailable
tags:
  - name: Sales
    description: "Public data, which needs no token."
  - name: Orders
    description: A shopper's own orders. Another shopper's order is 404.
  - name: Cart
    description: One for each shopper and sale. It holds no stock.
  - name: Turns
    description: "The waiting room, the raffle and the waitlist."
  - name: Favourites
    description: "Likes, follows, and the resulting feed."
  - name: Account
    description: Built-in accounts. A shop that has turned them off responds with 404 to each change.
  - name: Payments
    description: What the payment provider reports.
  - name: "Admin: products"
    description: A product's `stock` leaves out the units that are in a sale.
  - name: "Admin: sales"
    description: Each action has taken effect when it responds.
  - name: "Admin: orders"
    description: Orders and payments as Postgres has them.
  - name: "Admin: shoppers"
    description: "Signing in your own users, and their personal data."
  - name: "Admin: webhooks"
    description: The endpoints that receive order and sale events.
  - name: "Admin: operators"
    description: "Named operators, their sessions, and the audit log."
paths:
  /api/sales:
    get:
      operationId: listSales
      tags:
        - Sales
      summary: List the sales that have not settled
      security: []
      x-codes:
        - invalid
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: A page of sales.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleList"
        "304":
          description: The `ETag` matches the request's `If-None-Match`.
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/sales/{id}:
    get:
      operationId: getSale
      tags:
        - Sales
      summary: Read a sale and its stock
      security: []
      x-codes:
        - not-found
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "200":
          description: The sale.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Sale"
        "304":
          description: The `ETag` matches the request's `If-None-Match`.
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/sales/{id}/events:
    get:
      operationId: streamSale
      tags:
        - Sales
      summary: Follow a sale's state and stock
      security: []
      x-codes:
        - not-found
      x-plain-route: true
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "200":
          description: Server-sent events named `sale`. The data of each is a whole `News`.
          content:
            text/event-stream:
              schema:
                type: string
              example: |+
                event: sale
                data: {"state":"open","soldOut":false,"revision":3,"items":{"SHOE-42":{"available":412,"held":88}}}

        "204":
          description: The sale has settled.
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/time:
    get:
      operationId: getTime
      tags:
        - Sales
      summary: Read the server's clock
      security: []
      responses:
        "200":
          description: The time by which sales open.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClockTime"
        default:
          $ref: "#/components/responses/any"
  /api/best-sellers:
    get:
      operationId: listBestSellers
      tags:
        - Sales
      summary: List the 100 best sellers
      security: []
      x-codes:
        - invalid
      parameters:
        - name: period
          in: query
          schema:
            type: string
            enum:
              - today
              - week
            default: today
          example: week
      responses:
        "200":
          description: "By confirmed units, most first."
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BestSellerList"
        "304":
          description: The `ETag` matches the request's `If-None-Match`.
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/sales/{id}/views:
    post:
      operationId: countView
      tags:
        - Sales
      summary: Report a view of a sale or an item
      security: []
      x-codes:
        - invalid
        - not-found
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "204":
          description: Counted.
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/InterestViewForm"
  /api/sales/{id}/interest:
    get:
      operationId: getInterest
      tags:
        - Sales
      summary: Read a sale's views and likes
      security: []
      x-codes:
        - not-found
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "200":
          description: The counts.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Interest"
        "304":
          description: The `ETag` matches the request's `If-None-Match`.
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /pictures/{name}:
    get:
      operationId: getPicture
      tags:
        - Sales
      summary: Fetch an uploaded picture
      security: []
      x-codes:
        - not-found
      x-plain-route: true
      parameters:
        - name: name
          in: path
          required: true
          schema:
            type: string
          example: "9f86d081884c7d65.svg"
      responses:
        "200":
          description: The picture. It never changes.
          content:
            image/png: {}
            image/jpeg: {}
            image/gif: {}
            image/webp: {}
            image/avif: {}
            image/svg+xml: {}
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/sales/{id}/orders:
    post:
      operationId: placeOrder
      tags:
        - Orders
      summary: Place an order
      description: "Checks run in this order: token, rate, validation, retry, window, admission, limit, stock. After 429, 503 or no response the order may exist: repeat the request with the same key. Rejections are not stored."
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - all-held
        - ended
        - idempotency-key-missing
        - idempotency-key-reused
        - invalid
        - limit-reached
        - not-admitted
        - not-eligible
        - not-enough
        - not-found
        - not-started
        - paused
        - sold-out
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/key"
        - $ref: "#/components/parameters/pass"
      responses:
        "201":
          description: "The order, with all of its lines. A retry gets it in its current state."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Order"
        "400":
          $ref: "#/components/responses/idempotency-key-missing.malformed"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/not-admitted.not-eligible.forbidden"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/sold-out.all-held.not-enough.limit-reached.not-started.paused.ended"
        "422":
          $ref: "#/components/responses/invalid.idempotency-key-reused"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/OrderForm"
      x-plain-route: true
  /api/orders:
    get:
      operationId: listOrders
      tags:
        - Orders
      summary: List one's orders
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Those of running sales first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OrderPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/orders/{id}:
    get:
      operationId: getOrder
      tags:
        - Orders
      summary: Read an order
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/orderId"
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Order"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/orders/{id}/cancel:
    post:
      operationId: cancelOrder
      tags:
        - Orders
      summary: Cancel an unpaid order
      description: "For a held order, or one with `payment: none` until settlement. Safe to repeat."
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - not-cancellable
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/orderId"
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Order"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/not-cancellable"
        default:
          $ref: "#/components/responses/any"
  /api/orders/{id}/pay:
    post:
      operationId: pretendToPay
      tags:
        - Orders
      summary: Simulate a payment
      description: "It is 404 outside sales with `payment: test`."
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/orderId"
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Order"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/addresses:
    post:
      operationId: saveAddress
      tags:
        - Orders
      summary: Save an address
      description: A shopper can have 50.
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - conflict
        - invalid
        - unauthorized
      responses:
        "201":
          description: "The address, with its id."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Address"
        "401":
          $ref: "#/components/responses/unauthorized"
        "409":
          $ref: "#/components/responses/conflict"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AddressForm"
    get:
      operationId: listAddresses
      tags:
        - Orders
      summary: List one's addresses
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - unauthorized
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AddressPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        default:
          $ref: "#/components/responses/any"
  /api/addresses/{id}:
    delete:
      operationId: deleteAddress
      tags:
        - Orders
      summary: Delete an address
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - name: id
          in: path
          description: The address's id.
          required: true
          schema:
            type: string
          example: adr_7c9e6679-7425-40de-944b-e07fc1f90ae7
      responses:
        "204":
          description: Deleted. Orders keep their copy.
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/sales/{id}/cart:
    get:
      operationId: getCart
      tags:
        - Cart
      summary: Read the cart
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "200":
          description: The cart.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cart"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/sales/{id}/cart/{sku}:
    put:
      operationId: putCartLine
      tags:
        - Cart
      summary: Set an item's quantity
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - conflict
        - ended
        - invalid
        - limit-reached
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/sku"
      responses:
        "200":
          description: The cart.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cart"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/limit-reached.ended.conflict"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CartQuantityForm"
    delete:
      operationId: removeCartLine
      tags:
        - Cart
      summary: Remove an item
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/sku"
      responses:
        "200":
          description: The cart.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cart"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/sales/{id}/cart/order:
    post:
      operationId: orderCart
      tags:
        - Cart
      summary: Order the cart
      description: "While one checkout is in progress, one with another key gets `conflict`."
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - all-held
        - conflict
        - ended
        - idempotency-key-missing
        - idempotency-key-reused
        - invalid
        - limit-reached
        - not-admitted
        - not-eligible
        - not-enough
        - not-found
        - not-started
        - paused
        - sold-out
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/key"
        - $ref: "#/components/parameters/pass"
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CartPressForm"
      responses:
        "201":
          description: "The order. Its lines leave the cart, unless they have been changed."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Order"
        "400":
          $ref: "#/components/responses/idempotency-key-missing.malformed"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/not-admitted.not-eligible.forbidden"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/sold-out.all-held.not-enough.limit-reached.not-started.paused.ended.conflict"
        "422":
          $ref: "#/components/responses/invalid.idempotency-key-reused"
        default:
          $ref: "#/components/responses/any"
  /api/sales/{id}/queue:
    post:
      operationId: joinQueue
      tags:
        - Turns
      summary: Join the waiting room
      description: Safe to repeat from any device. A sale without a queue responds with `conflict`.
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - conflict
        - not-eligible
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "200":
          description: The shopper's status.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Standing"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/not-eligible.forbidden"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/conflict"
        default:
          $ref: "#/components/responses/any"
    get:
      operationId: getQueuePlace
      tags:
        - Turns
      summary: Read one's position in the waiting room
      description: It is 404 for a shopper who has not joined.
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - conflict
        - not-eligible
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "200":
          description: The shopper's status.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Standing"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/not-eligible.forbidden"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/conflict"
        default:
          $ref: "#/components/responses/any"
  /api/sales/{id}/raffle:
    post:
      operationId: enterRaffle
      tags:
        - Turns
      summary: Enter the raffle
      description: A second entry only changes what the first asks for.
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - conflict
        - ended
        - entries-closed
        - idempotency-key-reused
        - invalid
        - limit-reached
        - not-eligible
        - not-found
        - not-started
        - paused
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/optionalKey"
      responses:
        "201":
          description: "The order, for a retry that comes after the entry has won."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Order"
        "202":
          description: The entry.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RaffleEntry"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/not-eligible.forbidden"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/limit-reached.not-started.paused.ended.entries-closed.conflict"
        "422":
          $ref: "#/components/responses/invalid.idempotency-key-reused"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/OrderForm"
    get:
      operationId: getRaffleEntry
      tags:
        - Turns
      summary: Read one's entry
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - conflict
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "200":
          description: The entry.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RaffleEntry"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/conflict"
        default:
          $ref: "#/components/responses/any"
    delete:
      operationId: withdrawEntry
      tags:
        - Turns
      summary: Withdraw one's entry
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - ended
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "204":
          description: There is no entry now.
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/ended"
        default:
          $ref: "#/components/responses/any"
  /api/sales/{id}/draw:
    get:
      operationId: getDraw
      tags:
        - Turns
      summary: Read the draw's public record
      description: Before the draw it responds with `conflict`.
      security: []
      x-codes:
        - conflict
        - invalid
        - not-found
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: A page of entries. It names no shopper.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DrawPage"
        "304":
          description: The `ETag` matches the request's `If-None-Match`.
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/conflict"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/sales/{id}/waitlist:
    post:
      operationId: joinWaitlist
      tags:
        - Turns
      summary: Join the waitlist
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - ended
        - idempotency-key-reused
        - invalid
        - limit-reached
        - not-admitted
        - not-eligible
        - not-found
        - not-started
        - paused
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/optionalKey"
        - $ref: "#/components/parameters/pass"
      responses:
        "201":
          description: "The order, if the units are there now."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Order"
        "202":
          description: The entry. The order is placed when units become available.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WaitlistPlace"
        "401":
          $ref: "#/components/responses/unauthorized"
        "403":
          $ref: "#/components/responses/not-admitted.not-eligible.forbidden"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/limit-reached.not-started.paused.ended"
        "422":
          $ref: "#/components/responses/invalid.idempotency-key-reused"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/OrderForm"
    get:
      operationId: getWaitlistPlace
      tags:
        - Turns
      summary: Read one's position on the waitlist
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "200":
          description: The entry.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WaitlistPlace"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
    delete:
      operationId: leaveWaitlist
      tags:
        - Turns
      summary: Leave the waitlist
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - ended
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "204":
          description: There is no entry now.
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/ended"
        default:
          $ref: "#/components/responses/any"
  /api/likes/{sku}:
    put:
      operationId: like
      tags:
        - Favourites
      summary: Like a product
      description: "A shopper can like 1,000."
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - conflict
        - invalid
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/sku"
        - name: sale
          in: query
          description: A sale that offers it.
          required: true
          schema:
            type: string
          example: noon-drop
      responses:
        "204":
          description: Liked.
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/conflict"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
    delete:
      operationId: unlike
      tags:
        - Favourites
      summary: Remove a like
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/sku"
      responses:
        "204":
          description: Not liked.
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/likes:
    get:
      operationId: listLikes
      tags:
        - Favourites
      summary: List the liked SKUs
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - unauthorized
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StringPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        default:
          $ref: "#/components/responses/any"
  /api/follows:
    put:
      operationId: follow
      tags:
        - Favourites
      summary: Follow a brand
      description: A shopper can follow 200.
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - conflict
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/brand"
      responses:
        "204":
          description: Followed.
        "401":
          $ref: "#/components/responses/unauthorized"
        "409":
          $ref: "#/components/responses/conflict"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
    get:
      operationId: listFollows
      tags:
        - Favourites
      summary: List the followed brands
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - unauthorized
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StringPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        default:
          $ref: "#/components/responses/any"
    delete:
      operationId: unfollow
      tags:
        - Favourites
      summary: Stop following a brand
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/brand"
      responses:
        "204":
          description: Not followed.
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/feed:
    get:
      operationId: getFeed
      tags:
        - Favourites
      summary: Read one's feed
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - unauthorized
      responses:
        "200":
          description: The newest 100.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FeedEntryPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        default:
          $ref: "#/components/responses/any"
  /api/account/options:
    get:
      operationId: getAccountOptions
      tags:
        - Account
      summary: Read the options for a sign-in page
      security: []
      responses:
        "200":
          description: The options.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AccountOptions"
        default:
          $ref: "#/components/responses/any"
  /api/account:
    post:
      operationId: signUp
      tags:
        - Account
      summary: Sign up
      description: "In a shop that sends mail the password is not used, and a link is sent."
      security: []
      x-codes:
        - invalid
        - not-found
      parameters:
        - $ref: "#/components/parameters/csrf"
      responses:
        "202":
          description: Whether or not the address is taken.
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AccountCredentials"
    get:
      operationId: getAccount
      tags:
        - Account
      summary: Read who is signed in
      security:
        - shopperToken: []
        - shopperCookie: []
      x-codes:
        - unauthorized
      responses:
        "200":
          description: "The shopper, of any kind."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AccountMe"
        "401":
          $ref: "#/components/responses/unauthorized"
        default:
          $ref: "#/components/responses/any"
  /api/account/session:
    post:
      operationId: signIn
      tags:
        - Account
      summary: Sign in
      security: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/csrf"
      responses:
        "200":
          description: The account. `Set-Cookie` has a new session.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AccountMe"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AccountCredentials"
    delete:
      operationId: signOut
      tags:
        - Account
      summary: Sign out
      security:
        - shopperCookie: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/csrf"
        - name: everywhere
          in: query
          description: Ends all sessions of the account.
          schema:
            type: boolean
            default: false
      responses:
        "204":
          description: Signed out.
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/account/password:
    post:
      operationId: changePassword
      tags:
        - Account
      summary: Change the password
      security:
        - shopperCookie: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/csrf"
      responses:
        "200":
          description: The account. `Set-Cookie` has a new session. All others end.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AccountMe"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AccountPasswordForm"
  /api/account/reset-mail:
    post:
      operationId: mailResetLink
      tags:
        - Account
      summary: Ask for a link to choose a password
      description: A shop that sends no mail responds with `conflict`.
      security: []
      x-codes:
        - conflict
        - invalid
        - not-found
      parameters:
        - $ref: "#/components/parameters/csrf"
      responses:
        "202":
          description: "The link works once, for an hour."
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/conflict"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AccountMailForm"
  /api/account/reset:
    post:
      operationId: resetPassword
      tags:
        - Account
      summary: Choose a password with a mailed link
      security: []
      x-codes:
        - invalid
        - not-found
      parameters:
        - $ref: "#/components/parameters/csrf"
      responses:
        "200":
          description: The account. `Set-Cookie` has a new session. All others end.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AccountMe"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AccountResetForm"
  /api/payments/webhook:
    post:
      operationId: reportPayment
      tags:
        - Payments
      summary: Report a payment
      description: Duplicate and reordered events are safe. Money that buys nothing is listed under refunds due.
      security:
        - paymentSignature: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - name: webhook-id
          in: header
          description: Any id of this message.
          required: true
          schema:
            type: string
        - name: webhook-timestamp
          in: header
          description: "Unix seconds, within five minutes of the server's clock."
          required: true
          schema:
            type: string
        - name: webhook-signature
          in: header
          description: See the security scheme.
          required: true
          schema:
            type: string
      responses:
        "204":
          description: The event is stored durably.
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NoticeForm"
  /api/admin/products:
    get:
      operationId: listProducts
      tags:
        - "Admin: products"
      summary: List products
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - name: q
          in: query
          description: "Part of the SKU, name or brand."
          schema:
            type: string
          example: SHOE-42
      responses:
        "200":
          description: "A page, by SKU."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ProductViewPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/products/{sku}:
    put:
      operationId: putProduct
      tags:
        - "Admin: products"
      summary: Create or replace a product
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - already-exists
        - invalid
        - stale
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/sku"
        - $ref: "#/components/parameters/ifMatch"
        - name: If-None-Match
          in: header
          description: "With `*`, a SKU in use gets 412."
          schema:
            type: string
      responses:
        "200":
          description: Replaced.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ProductView"
        "201":
          description: Created.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ProductView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "409":
          $ref: "#/components/responses/already-exists"
        "412":
          $ref: "#/components/responses/stale"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ProductForm"
    get:
      operationId: getProduct
      tags:
        - "Admin: products"
      summary: Read a product
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/sku"
      responses:
        "200":
          description: The product.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ProductView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/admin/products/import:
    post:
      operationId: importProducts
      tags:
        - "Admin: products"
      summary: Import a CSV file
      description: "All or nothing. A 422 names the row, column and cause of up to 20 errors."
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - name: dryRun
          in: query
          description: "Writes nothing, and shows how the first ten were read."
          schema:
            type: boolean
            default: false
          example: true
      requestBody:
        description: "Up to 64 MB, with prices in major units. `stock`, `description`, `brand` and `image_url` are optional."
        content:
          text/csv:
            schema:
              type: string
            example: |
              sku,name,list_price,currency,stock
              SHOE-42,Trail shoe,149.00,EUR,1200
        required: true
      responses:
        "200":
          description: What was done.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CatalogImportResult"
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/pictures:
    post:
      operationId: uploadPicture
      tags:
        - "Admin: products"
      summary: Upload a picture
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - unauthorized
        - unsupported-media-type
      requestBody:
        description: "A PNG, JPEG, GIF, WebP, AVIF or SVG file of up to 2 MB."
        content:
          image/*:
            schema:
              type: string
              format: binary
            example: <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>
        required: true
      responses:
        "201":
          description: "Its address, for a product's `imageUrl`."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PictureUploaded"
        "401":
          $ref: "#/components/responses/unauthorized"
        "415":
          $ref: "#/components/responses/unsupported-media-type"
        default:
          $ref: "#/components/responses/any"
  /api/admin/sales:
    post:
      operationId: createSale
      tags:
        - "Admin: sales"
      summary: Create a sale
      description: It takes its units out of the products' stock.
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - already-exists
        - invalid
        - not-enough
        - unauthorized
      responses:
        "201":
          description: The sale.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "409":
          $ref: "#/components/responses/not-enough.already-exists"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SaleForm"
    get:
      operationId: listAllSales
      tags:
        - "Admin: sales"
      summary: List all sales
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: "A page, by id."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleViewPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/sales/{id}:
    get:
      operationId: getSaleTerms
      tags:
        - "Admin: sales"
      summary: Read a sale's terms and stock
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "200":
          description: The sale.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
    put:
      operationId: replaceSale
      tags:
        - "Admin: sales"
      summary: Replace a sale that has not opened
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - already-opened
        - conflict
        - ended
        - invalid
        - not-enough
        - not-found
        - stale
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200":
          description: The sale.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/not-enough.ended.already-opened.conflict"
        "412":
          $ref: "#/components/responses/stale"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SaleForm"
    patch:
      operationId: moveEnd
      tags:
        - "Admin: sales"
      summary: Move a sale's end
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - conflict
        - ended
        - invalid
        - not-found
        - stale
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200":
          description: The sale.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/ended.conflict"
        "412":
          $ref: "#/components/responses/stale"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ControlEndForm"
  /api/admin/sales/{id}/pause:
    post:
      operationId: pauseSale
      tags:
        - "Admin: sales"
      summary: Pause a sale
      description: "Holds can still be paid, and still expire."
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - ended
        - not-found
        - stale
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200":
          description: The sale.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/ended"
        "412":
          $ref: "#/components/responses/stale"
        default:
          $ref: "#/components/responses/any"
  /api/admin/sales/{id}/resume:
    post:
      operationId: resumeSale
      tags:
        - "Admin: sales"
      summary: Resume a sale
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - ended
        - not-found
        - stale
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200":
          description: The sale.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/ended"
        "412":
          $ref: "#/components/responses/stale"
        default:
          $ref: "#/components/responses/any"
  /api/admin/sales/{id}/end:
    post:
      operationId: endSale
      tags:
        - "Admin: sales"
      summary: End a sale now
      description: Existing holds can be paid until they expire.
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - not-found
        - stale
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200":
          description: The sale.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "412":
          $ref: "#/components/responses/stale"
        default:
          $ref: "#/components/responses/any"
  /api/admin/sales/{id}/cancel:
    post:
      operationId: cancelSale
      tags:
        - "Admin: sales"
      summary: Cancel a sale and its orders
      description: Paid orders become `refund-due`.
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - ended
        - not-found
        - stale
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200":
          description: The sale.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/ended"
        "412":
          $ref: "#/components/responses/stale"
        default:
          $ref: "#/components/responses/any"
  /api/admin/sales/{id}/queue:
    patch:
      operationId: setQueueRate
      tags:
        - "Admin: sales"
      summary: Change the waiting room's rate
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - conflict
        - ended
        - invalid
        - not-found
        - stale
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200":
          description: The sale.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/ended.conflict"
        "412":
          $ref: "#/components/responses/stale"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ControlRateForm"
  /api/admin/sales/{id}/items/{sku}/stock:
    post:
      operationId: moveStock
      tags:
        - "Admin: sales"
      summary: Add or withdraw units
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - conflict
        - ended
        - idempotency-key-reused
        - invalid
        - not-enough
        - not-found
        - stale
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - $ref: "#/components/parameters/sku"
        - $ref: "#/components/parameters/optionalKey"
        - $ref: "#/components/parameters/ifMatch"
      responses:
        "200":
          description: The sale.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SaleView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "409":
          $ref: "#/components/responses/not-enough.ended.conflict"
        "412":
          $ref: "#/components/responses/stale"
        "422":
          $ref: "#/components/responses/invalid.idempotency-key-reused"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ControlStockForm"
  /api/admin/sales/{id}/readiness:
    get:
      operationId: getReadiness
      tags:
        - "Admin: sales"
      summary: Check whether a sale could open now
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "200":
          description: "Each check, and its problem if it has one."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Readiness"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/sales/{id}/live:
    get:
      operationId: getLiveFigures
      tags:
        - "Admin: sales"
      summary: Read a sale's live statistics
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
        - name: seconds
          in: query
          description: How far back the traffic goes.
          schema:
            type: integer
            minimum: 1
            maximum: 900
            default: 60
      responses:
        "200":
          description: Over all gateways.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Live"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/sales/{id}/audit:
    get:
      operationId: auditSale
      tags:
        - "Admin: sales"
      summary: Compare the engine with Postgres
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/saleId"
      responses:
        "200":
          description: "At one sequence number, or at the seal once the sale has settled."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Audit"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/admin/sales/{sale}/history:
    get:
      operationId: getSaleHistory
      tags:
        - "Admin: sales"
      summary: List what was done to a sale
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/sale"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Oldest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HistoryEntryPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/sales/{sale}/orders.csv:
    get:
      operationId: exportOrders
      tags:
        - "Admin: orders"
      summary: Export a sale's orders
      description: "It waits up to a minute for queued orders, and is 503 if some are still queued or parked."
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/sale"
        - name: partial
          in: query
          description: Takes the orders that Postgres has.
          schema:
            type: boolean
            default: false
        - name: for
          in: query
          description: "Keeps the leading zeros of ids, postcodes and phone numbers in Excel."
          schema:
            type: string
            enum:
              - excel
      responses:
        "200":
          description: "UTF-8 with a byte order mark, a row for each order line in any state. Prices are in major units."
          content:
            text/csv:
              schema:
                type: string
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/orders:
    get:
      operationId: searchOrders
      tags:
        - "Admin: orders"
      summary: Search orders
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - name: q
          in: query
          description: "An order, payment or shopper id, or part of one, of a SKU or of an address."
          schema:
            type: string
        - name: sale
          in: query
          schema:
            type: string
          example: noon-drop
        - name: state
          in: query
          description: An order's state.
          schema:
            type: string
      responses:
        "200":
          description: Newest first. A page can be empty and still have a `next`.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OrderRecordPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/orders/{id}:
    get:
      operationId: getOrderRecord
      tags:
        - "Admin: orders"
      summary: Read an order with its shopper and payments
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/orderId"
      responses:
        "200":
          description: The order.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OrderDetail"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/admin/orders/{id}/cancel:
    post:
      operationId: revokeOrder
      tags:
        - "Admin: orders"
      summary: Cancel any order
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/orderId"
      responses:
        "200":
          description: The order. A paid one is now `refund-due`.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Order"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RevokeForm"
  /api/admin/refunds-due:
    get:
      operationId: listRefundsDue
      tags:
        - "Admin: orders"
      summary: List money received that bought nothing
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Oldest first. Report `payment.refunded` to take one off.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PaymentRecordPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/parked:
    get:
      operationId: listParked
      tags:
        - "Admin: orders"
      summary: List sales with events that Postgres could not apply
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: "A page, by sale."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ParkedPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/parked/{sale}/replay:
    post:
      operationId: replayParked
      tags:
        - "Admin: orders"
      summary: Retry parked events
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/sale"
      responses:
        "200":
          description: "How many were applied, and what is left."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ParkedReplayed"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/admin/parked/{sale}:
    delete:
      operationId: abandonParked
      tags:
        - "Admin: orders"
      summary: Discard parked events
      description: "The last resort: their orders are lost."
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/sale"
      responses:
        "204":
          description: "The sale is rebuilt from Postgres, without them."
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/admin/shopper-tokens:
    post:
      operationId: mintTokens
      tags:
        - "Admin: shoppers"
      summary: Exchange your own user ids for shopper tokens
      security:
        - adminToken: []
      x-codes:
        - invalid
        - unauthorized
      responses:
        "200":
          description: "A token for each id, in the same order."
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tokens"
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TokenForm"
  /api/admin/account:
    get:
      operationId: findAccount
      tags:
        - "Admin: shoppers"
      summary: Find a built-in account
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - name: email
          in: query
          required: true
          schema:
            type: string
          example: zoe@shop.example
      responses:
        "200":
          description: The account.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AccountView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/shoppers/{id}:
    get:
      operationId: exportShopper
      tags:
        - "Admin: shoppers"
      summary: Export all that is held about a shopper
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/shopperId"
        - $ref: "#/components/parameters/kind"
      responses:
        "200":
          description: Their data.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ShopperPersonalData"
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
    delete:
      operationId: eraseShopper
      tags:
        - "Admin: shoppers"
      summary: Erase a shopper
      description: Safe to repeat.
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/shopperId"
        - $ref: "#/components/parameters/kind"
      responses:
        "204":
          description: "Their orders are kept, under an alias and without an address."
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/audience.csv:
    get:
      operationId: exportAudience
      tags:
        - "Admin: shoppers"
      summary: Export shoppers by what they like or bought
      description: "A set is `liked:SKU`, `liked-in:SALE`, `follows:BRAND`, `bought:SKU` or `bought-in:SALE`. There can be 20."
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - name: all
          in: query
          description: They are in each of these sets.
          schema:
            type: array
            items:
              type: string
          example:
            - liked:SHOE-42
        - name: any
          in: query
          description: And in at least one of these.
          schema:
            type: array
            items:
              type: string
        - name: none
          in: query
          description: And in none of these.
          schema:
            type: array
            items:
              type: string
      responses:
        "200":
          description: A row for each shopper.
          content:
            text/csv:
              schema:
                type: string
              example: |
                shopper,shopper_kind,email,email_confirmed
                customer-1042,minted,,
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/webhooks:
    post:
      operationId: addWebhook
      tags:
        - "Admin: webhooks"
      summary: Add an endpoint
      description: There can be 16.
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - conflict
        - invalid
        - unauthorized
      responses:
        "201":
          description: Only this response has the `secret`.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EndpointView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "409":
          $ref: "#/components/responses/conflict"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/EndpointForm"
    get:
      operationId: listWebhooks
      tags:
        - "Admin: webhooks"
      summary: List endpoints
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - unauthorized
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EndpointViewPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        default:
          $ref: "#/components/responses/any"
  /api/admin/webhooks/{id}:
    get:
      operationId: getWebhook
      tags:
        - "Admin: webhooks"
      summary: Read an endpoint
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/webhookId"
      responses:
        "200":
          description: The endpoint.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EndpointView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
    put:
      operationId: changeWebhook
      tags:
        - "Admin: webhooks"
      summary: Change an endpoint
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/webhookId"
      responses:
        "200":
          description: Queued deliveries go to the new URL.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EndpointView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/EndpointForm"
    delete:
      operationId: removeWebhook
      tags:
        - "Admin: webhooks"
      summary: "Remove an endpoint, its queue and its log"
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/webhookId"
      responses:
        "204":
          description: Removed.
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/admin/webhooks/{endpoint}/deliveries:
    get:
      operationId: listDeliveries
      tags:
        - "Admin: webhooks"
      summary: Read the delivery log
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/endpoint"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
        - name: state
          in: query
          schema:
            type: string
            enum:
              - pending
              - delivered
              - failed
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DeliveryViewPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/webhooks/{endpoint}/deliveries/{id}/redeliver:
    post:
      operationId: redeliver
      tags:
        - "Admin: webhooks"
      summary: Send one delivery again
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/endpoint"
        - name: id
          in: path
          description: The delivery's id.
          required: true
          schema:
            type: string
          example: msg_5c1e0b7a9d3f2468_88
      responses:
        "202":
          description: Queued.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DeliveryQueued"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/admin/webhooks/{endpoint}/deliveries/redeliver:
    post:
      operationId: redeliverAll
      tags:
        - "Admin: webhooks"
      summary: "Send all that has failed, now"
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/endpoint"
      responses:
        "202":
          description: Queued.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DeliveryQueued"
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/admin/operators:
    post:
      operationId: addOperator
      tags:
        - "Admin: operators"
      summary: Add an operator
      security:
        - adminToken: []
      x-codes:
        - already-exists
        - conflict
        - invalid
        - unauthorized
      responses:
        "201":
          description: Only this response has the `key`.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OperatorView"
        "401":
          $ref: "#/components/responses/unauthorized"
        "409":
          $ref: "#/components/responses/already-exists.conflict"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/OperatorForm"
    get:
      operationId: listOperators
      tags:
        - "Admin: operators"
      summary: List operators
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Revoked ones too.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OperatorViewPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
  /api/admin/operators/{id}:
    delete:
      operationId: revokeOperator
      tags:
        - "Admin: operators"
      summary: Revoke an operator
      security:
        - adminToken: []
      x-codes:
        - not-found
        - unauthorized
      parameters:
        - name: id
          in: path
          description: The operator's id.
          required: true
          schema:
            type: string
          example: b1946ac92492d234
      responses:
        "204":
          description: The key and its sessions have stopped working.
        "401":
          $ref: "#/components/responses/unauthorized"
        "404":
          $ref: "#/components/responses/not-found"
        default:
          $ref: "#/components/responses/any"
  /api/admin/session:
    post:
      operationId: openSession
      tags:
        - "Admin: operators"
      summary: Exchange a key for the console's cookie
      security:
        - adminToken: []
        - operatorKey: []
      x-codes:
        - unauthorized
      responses:
        "200":
          description: '`Set-Cookie` has a session of 12 hours.'
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
        "401":
          $ref: "#/components/responses/unauthorized"
        default:
          $ref: "#/components/responses/any"
    get:
      operationId: getSession
      tags:
        - "Admin: operators"
      summary: Read who the operator is
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - unauthorized
      responses:
        "200":
          description: The operator.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
        "401":
          $ref: "#/components/responses/unauthorized"
        default:
          $ref: "#/components/responses/any"
    delete:
      operationId: closeSession
      tags:
        - "Admin: operators"
      summary: End the session
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - unauthorized
      responses:
        "204":
          description: Ended.
        "401":
          $ref: "#/components/responses/unauthorized"
        default:
          $ref: "#/components/responses/any"
  /api/admin/actions:
    get:
      operationId: listActions
      tags:
        - "Admin: operators"
      summary: Read the audit log
      security:
        - adminToken: []
        - operatorKey: []
        - operatorCookie: []
      x-codes:
        - invalid
        - unauthorized
      parameters:
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/limit"
      responses:
        "200":
          description: Newest first.
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActionPage"
        "401":
          $ref: "#/components/responses/unauthorized"
        "422":
          $ref: "#/components/responses/invalid"
        default:
          $ref: "#/components/responses/any"
webhooks:
  order:
    post:
      tags:
        - "Admin: webhooks"
      summary: An order has changed
      description: "Signed as Standard Webhooks, with the endpoint's secret, and delivered at least once. Drop repeats by `webhook-id`, and keep the highest `sequence`."
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required:
                - type
                - timestamp
                - data
              properties:
                type:
                  type: string
                  examples:
                    - order.confirmed
                timestamp:
                  type: string
                  format: date-time
                data:
                  $ref: "#/components/schemas/OrderRecord"
      responses:
        "2XX":
          description: "Accepted. Any other status, or no response within 15 seconds, is retried."
  sale:
    post:
      tags:
        - "Admin: webhooks"
      summary: A sale has changed
      description: "Signed as Standard Webhooks, with the endpoint's secret, and delivered at least once. Drop repeats by `webhook-id`, and keep the highest `sequence`."
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required:
                - type
                - timestamp
                - data
              properties:
                type:
                  type: string
                  examples:
                    - sale.opened
                timestamp:
                  type: string
                  format: date-time
                data:
                  $ref: "#/components/schemas/SaleEvent"
      responses:
        "2XX":
          description: "Accepted. Any other status, or no response within 15 seconds, is retried."
components:
  securitySchemes:
    shopperToken:
      type: http
      scheme: bearer
      description: "A minted token, or a JWT from the shop's OpenID Connect provider."
    shopperCookie:
      type: apiKey
      in: cookie
      name: seckill_session
      description: "The session of a built-in account. Under HTTPS its name starts with `__Host-`. A change by cookie needs the header `Seckill-Csrf: 1`."
    adminToken:
      type: http
      scheme: bearer
      description: "`SECKILL_ADMIN_TOKEN`, or `secrets/admin-token` in the data directory."
    operatorKey:
      type: http
      scheme: bearer
      description: A named operator's key.
    operatorCookie:
      type: apiKey
      in: cookie
      name: seckill_operator
      description: "The console's session. A change by cookie needs the header `Seckill-Csrf: 1`."
    paymentSignature:
      type: apiKey
      in: header
      name: webhook-signature
      description: "Standard Webhooks: `v1,` and the base64 HMAC-SHA256 of `ID.TIMESTAMP.BODY`, keyed with the decoded part of `SECKILL_PAYMENT_SECRET` after `whsec_`."
  parameters:
    saleId:
      name: id
      in: path
      description: The sale's id.
      required: true
      schema:
        type: string
      example: noon-drop
    sale:
      name: sale
      in: path
      description: The sale's id.
      required: true
      schema:
        type: string
      example: noon-drop
    sku:
      name: sku
      in: path
      description: The product's SKU.
      required: true
      schema:
        type: string
      example: SHOE-42
    orderId:
      name: id
      in: path
      description: The order's id.
      required: true
      schema:
        type: string
      example: ord_noon-drop_1_17
    webhookId:
      name: id
      in: path
      description: The endpoint's id.
      required: true
      schema:
        type: string
      example: wh_5c1e0b7a9d3f2468
    endpoint:
      name: endpoint
      in: path
      description: The endpoint's id.
      required: true
      schema:
        type: string
      example: wh_5c1e0b7a9d3f2468
    shopperId:
      name: id
      in: path
      description: "The shopper's id, percent-encoded."
      required: true
      schema:
        type: string
      example: customer-1042
    kind:
      name: kind
      in: query
      description: Needed for an id that starts with `account:` or `openid:`.
      schema:
        type: string
        enum:
          - minted
          - account
          - openid
    cursor:
      name: cursor
      in: query
      description: The `next` of the page before.
      schema:
        type: string
    limit:
      name: limit
      in: query
      description: The maximum number of entries on a page.
      schema:
        type: integer
        minimum: 1
        maximum: 1000
        default: 100
    brand:
      name: brand
      in: query
      description: As the catalog spells it.
      required: true
      schema:
        type: string
      example: Northwind
    key:
      name: Idempotency-Key
      in: header
      description: "One for each order attempt, and the same for each retry. It belongs to one shopper in one sale."
      required: true
      schema:
        type: string
        maxLength: 255
      example: "8e03978e-40d5-43e8-bc93-6894a57f9324"
    optionalKey:
      name: Idempotency-Key
      in: header
      description: Makes a retry safe.
      schema:
        type: string
        maxLength: 255
    pass:
      name: Admission-Pass
      in: header
      description: "In a sale with a queue, the `pass` of an admitted shopper."
      schema:
        type: string
    ifMatch:
      name: If-Match
      in: header
      description: "The `ETag` that was read. If it has changed since, the response is 412."
      schema:
        type: string
    csrf:
      name: Seckill-Csrf
      in: header
      description: Shows that no other site has caused the request.
      required: true
      schema:
        type: string
      example: "1"
  headers:
    ETag:
      description: The version that was read.
      schema:
        type: string
  responses:
    any:
      description: |-
        - `malformed`: The request is malformed
        - `forbidden`: The request is not allowed
        - `method-not-allowed`: This route does not take that method
        - `too-large`: The request is too large
        - `rate-limited`: Too many requests
        - `internal`: Something went wrong on our side
        - `unavailable`: Unavailable for a moment; repeat the same request
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            malformed:
              $ref: "#/components/examples/malformed"
            forbidden:
              $ref: "#/components/examples/forbidden"
            method-not-allowed:
              $ref: "#/components/examples/method-not-allowed"
            too-large:
              $ref: "#/components/examples/too-large"
            rate-limited:
              $ref: "#/components/examples/rate-limited"
            internal:
              $ref: "#/components/examples/internal"
            unavailable:
              $ref: "#/components/examples/unavailable"
      headers:
        Retry-After:
          description: "With 429 and 503, the seconds to wait."
          schema:
            type: integer
    invalid:
      description: "- `invalid`: A field is invalid"
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            invalid:
              $ref: "#/components/examples/invalid"
    not-found:
      description: "- `not-found`: Not found"
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            not-found:
              $ref: "#/components/examples/not-found"
    idempotency-key-missing.malformed:
      description: |-
        - `idempotency-key-missing`: The Idempotency-Key header is missing
        - `malformed`: The request is malformed
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            idempotency-key-missing:
              $ref: "#/components/examples/idempotency-key-missing"
            malformed:
              $ref: "#/components/examples/malformed"
    unauthorized:
      description: "- `unauthorized`: The credentials are missing, wrong or expired"
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            unauthorized:
              $ref: "#/components/examples/unauthorized"
    not-admitted.not-eligible.forbidden:
      description: |-
        - `not-admitted`: It is not your turn
        - `not-eligible`: This sale is not open to your kind of account
        - `forbidden`: The request is not allowed
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            not-admitted:
              $ref: "#/components/examples/not-admitted"
            not-eligible:
              $ref: "#/components/examples/not-eligible"
            forbidden:
              $ref: "#/components/examples/forbidden"
    sold-out.all-held.not-enough.limit-reached.not-started.paused.ended:
      description: |-
        - `sold-out`: Sold out
        - `all-held`: All remaining units are held by other shoppers, and may come back
        - `not-enough`: Fewer units are left than were asked for
        - `limit-reached`: This is over the limit per shopper
        - `not-started`: The sale has not started
        - `paused`: The sale is paused
        - `ended`: The sale has ended
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            sold-out:
              $ref: "#/components/examples/sold-out"
            all-held:
              $ref: "#/components/examples/all-held"
            not-enough:
              $ref: "#/components/examples/not-enough"
            limit-reached:
              $ref: "#/components/examples/limit-reached"
            not-started:
              $ref: "#/components/examples/not-started"
            paused:
              $ref: "#/components/examples/paused"
            ended:
              $ref: "#/components/examples/ended"
    invalid.idempotency-key-reused:
      description: |-
        - `invalid`: A field is invalid
        - `idempotency-key-reused`: The Idempotency-Key was used for a different request
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            invalid:
              $ref: "#/components/examples/invalid"
            idempotency-key-reused:
              $ref: "#/components/examples/idempotency-key-reused"
    not-cancellable:
      description: "- `not-cancellable`: The order can no longer be cancelled"
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            not-cancellable:
              $ref: "#/components/examples/not-cancellable"
    conflict:
      description: "- `conflict`: The request does not fit the current state"
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            conflict:
              $ref: "#/components/examples/conflict"
    limit-reached.ended.conflict:
      description: |-
        - `limit-reached`: This is over the limit per shopper
        - `ended`: The sale has ended
        - `conflict`: The request does not fit the current state
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            limit-reached:
              $ref: "#/components/examples/limit-reached"
            ended:
              $ref: "#/components/examples/ended"
            conflict:
              $ref: "#/components/examples/conflict"
    sold-out.all-held.not-enough.limit-reached.not-started.paused.ended.conflict:
      description: |-
        - `sold-out`: Sold out
        - `all-held`: All remaining units are held by other shoppers, and may come back
        - `not-enough`: Fewer units are left than were asked for
        - `limit-reached`: This is over the limit per shopper
        - `not-started`: The sale has not started
        - `paused`: The sale is paused
        - `ended`: The sale has ended
        - `conflict`: The request does not fit the current state
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            sold-out:
              $ref: "#/components/examples/sold-out"
            all-held:
              $ref: "#/components/examples/all-held"
            not-enough:
              $ref: "#/components/examples/not-enough"
            limit-reached:
              $ref: "#/components/examples/limit-reached"
            not-started:
              $ref: "#/components/examples/not-started"
            paused:
              $ref: "#/components/examples/paused"
            ended:
              $ref: "#/components/examples/ended"
            conflict:
              $ref: "#/components/examples/conflict"
    not-eligible.forbidden:
      description: |-
        - `not-eligible`: This sale is not open to your kind of account
        - `forbidden`: The request is not allowed
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            not-eligible:
              $ref: "#/components/examples/not-eligible"
            forbidden:
              $ref: "#/components/examples/forbidden"
    limit-reached.not-started.paused.ended.entries-closed.conflict:
      description: |-
        - `limit-reached`: This is over the limit per shopper
        - `not-started`: The sale has not started
        - `paused`: The sale is paused
        - `ended`: The sale has ended
        - `entries-closed`: The raffle takes no more entries
        - `conflict`: The request does not fit the current state
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            limit-reached:
              $ref: "#/components/examples/limit-reached"
            not-started:
              $ref: "#/components/examples/not-started"
            paused:
              $ref: "#/components/examples/paused"
            ended:
              $ref: "#/components/examples/ended"
            entries-closed:
              $ref: "#/components/examples/entries-closed"
            conflict:
              $ref: "#/components/examples/conflict"
    ended:
      description: "- `ended`: The sale has ended"
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            ended:
              $ref: "#/components/examples/ended"
    limit-reached.not-started.paused.ended:
      description: |-
        - `limit-reached`: This is over the limit per shopper
        - `not-started`: The sale has not started
        - `paused`: The sale is paused
        - `ended`: The sale has ended
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            limit-reached:
              $ref: "#/components/examples/limit-reached"
            not-started:
              $ref: "#/components/examples/not-started"
            paused:
              $ref: "#/components/examples/paused"
            ended:
              $ref: "#/components/examples/ended"
    already-exists:
      description: "- `already-exists`: That id is in use"
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            already-exists:
              $ref: "#/components/examples/already-exists"
    stale:
      description: "- `stale`: It has changed since it was read"
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            stale:
              $ref: "#/components/examples/stale"
    unsupported-media-type:
      description: "- `unsupported-media-type`: This route does not take that content type"
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            unsupported-media-type:
              $ref: "#/components/examples/unsupported-media-type"
    not-enough.already-exists:
      description: |-
        - `not-enough`: Fewer units are left than were asked for
        - `already-exists`: That id is in use
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            not-enough:
              $ref: "#/components/examples/not-enough"
            already-exists:
              $ref: "#/components/examples/already-exists"
    not-enough.ended.already-opened.conflict:
      description: |-
        - `not-enough`: Fewer units are left than were asked for
        - `ended`: The sale has ended
        - `already-opened`: The sale has already opened
        - `conflict`: The request does not fit the current state
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            not-enough:
              $ref: "#/components/examples/not-enough"
            ended:
              $ref: "#/components/examples/ended"
            already-opened:
              $ref: "#/components/examples/already-opened"
            conflict:
              $ref: "#/components/examples/conflict"
    ended.conflict:
      description: |-
        - `ended`: The sale has ended
        - `conflict`: The request does not fit the current state
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            ended:
              $ref: "#/components/examples/ended"
            conflict:
              $ref: "#/components/examples/conflict"
    not-enough.ended.conflict:
      description: |-
        - `not-enough`: Fewer units are left than were asked for
        - `ended`: The sale has ended
        - `conflict`: The request does not fit the current state
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            not-enough:
              $ref: "#/components/examples/not-enough"
            ended:
              $ref: "#/components/examples/ended"
            conflict:
              $ref: "#/components/examples/conflict"
    already-exists.conflict:
      description: |-
        - `already-exists`: That id is in use
        - `conflict`: The request does not fit the current state
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Problem"
          examples:
            already-exists:
              $ref: "#/components/examples/already-exists"
            conflict:
              $ref: "#/components/examples/conflict"
  examples:
    malformed:
      summary: "400 malformed"
      value:
        code: malformed
        status: 400
        title: The request is malformed
    idempotency-key-missing:
      summary: "400 idempotency-key-missing"
      value:
        code: idempotency-key-missing
        status: 400
        title: The Idempotency-Key header is missing
    unauthorized:
      summary: "401 unauthorized"
      value:
        code: unauthorized
        status: 401
        title: "The credentials are missing, wrong or expired"
    forbidden:
      summary: "403 forbidden"
      value:
        code: forbidden
        status: 403
        title: The request is not allowed
    not-admitted:
      summary: "403 not-admitted"
      value:
        code: not-admitted
        status: 403
        title: It is not your turn
    not-eligible:
      summary: "403 not-eligible"
      value:
        code: not-eligible
        status: 403
        title: This sale is not open to your kind of account
    not-found:
      summary: "404 not-found"
      value:
        code: not-found
        status: 404
        title: Not found
    method-not-allowed:
      summary: "405 method-not-allowed"
      value:
        code: method-not-allowed
        status: 405
        title: This route does not take that method
    sold-out:
      summary: "409 sold-out"
      value:
        code: sold-out
        status: 409
        title: Sold out
    all-held:
      summary: "409 all-held"
      value:
        code: all-held
        status: 409
        title: "All remaining units are held by other shoppers, and may come back"
    not-enough:
      summary: "409 not-enough"
      value:
        code: not-enough
        status: 409
        title: Fewer units are left than were asked for
    limit-reached:
      summary: "409 limit-reached"
      value:
        code: limit-reached
        status: 409
        title: This is over the limit per shopper
    not-started:
      summary: "409 not-started"
      value:
        code: not-started
        status: 409
        title: The sale has not started
    paused:
      summary: "409 paused"
      value:
        code: paused
        status: 409
        title: The sale is paused
    ended:
      summary: "409 ended"
      value:
        code: ended
        status: 409
        title: The sale has ended
    entries-closed:
      summary: "409 entries-closed"
      value:
        code: entries-closed
        status: 409
        title: The raffle takes no more entries
    already-opened:
      summary: "409 already-opened"
      value:
        code: already-opened
        status: 409
        title: The sale has already opened
    already-exists:
      summary: "409 already-exists"
      value:
        code: already-exists
        status: 409
        title: That id is in use
    not-cancellable:
      summary: "409 not-cancellable"
      value:
        code: not-cancellable
        status: 409
        title: The order can no longer be cancelled
    conflict:
      summary: "409 conflict"
      value:
        code: conflict
        status: 409
        title: The request does not fit the current state
    stale:
      summary: "412 stale"
      value:
        code: stale
        status: 412
        title: It has changed since it was read
    too-large:
      summary: "413 too-large"
      value:
        code: too-large
        status: 413
        title: The request is too large
    unsupported-media-type:
      summary: "415 unsupported-media-type"
      value:
        code: unsupported-media-type
        status: 415
        title: This route does not take that content type
    invalid:
      summary: "422 invalid"
      value:
        code: invalid
        status: 422
        title: A field is invalid
    idempotency-key-reused:
      summary: "422 idempotency-key-reused"
      value:
        code: idempotency-key-reused
        status: 422
        title: The Idempotency-Key was used for a different request
    rate-limited:
      summary: "429 rate-limited"
      value:
        code: rate-limited
        status: 429
        title: Too many requests
    internal:
      summary: "500 internal"
      value:
        code: internal
        status: 500
        title: Something went wrong on our side
    unavailable:
      summary: "503 unavailable"
      value:
        code: unavailable
        status: 503
        title: Unavailable for a moment; repeat the same request
  schemas:
    AccountCredentials:
      type: object
      properties:
        email:
          type: string
        password:
          type: string
      required:
        - email
        - password
      examples:
        - email: zoe@shop.example
          password: a long way round
    AccountMailForm:
      type: object
      properties:
        email:
          type: string
      required:
        - email
      examples:
        - email: zoe@shop.example
    AccountMe:
      type: object
      properties:
        shopper:
          type: string
        kind:
          type: string
          enum:
            - minted
            - openid
            - confirmed
            - unconfirmed
        email:
          type: string
      required:
        - shopper
        - kind
      examples:
        - shopper: account:0b9f6c1e-5a47-4f0e-9d1b-2f4c8a7e6d35
          kind: unconfirmed
          email: zoe@shop.example
    AccountOptions:
      type: object
      properties:
        enabled:
          type: boolean
        mail:
          type: boolean
        minPasswordLength:
          type: integer
          format: int32
      required:
        - enabled
        - mail
        - minPasswordLength
      examples:
        - enabled: true
          mail: false
          minPasswordLength: 8
    AccountPasswordForm:
      type: object
      properties:
        password:
          type: string
        newPassword:
          type: string
      required:
        - password
        - newPassword
      examples:
        - password: a long way round
          newPassword: a longer way round
    AccountResetForm:
      type: object
      properties:
        token:
          type: string
        password:
          type: string
      required:
        - token
        - password
      examples:
        - token: from-the-link
          password: a longer way round
    AccountView:
      type: object
      properties:
        shopper:
          type: string
        email:
          type: string
        confirmed:
          type: boolean
        createdAt:
          type: string
          format: date-time
      required:
        - shopper
        - email
        - confirmed
        - createdAt
      examples:
        - shopper: account:0b9f6c1e-5a47-4f0e-9d1b-2f4c8a7e6d35
          email: zoe@shop.example
          confirmed: false
          createdAt: "2025-11-11T11:00:41.207Z"
    Action:
      type: object
      properties:
        id:
          type: string
        at:
          type: string
          format: date-time
        operator:
          type: string
          description: Absent for the admin token.
        method:
          type: string
        path:
          type: string
        status:
          type: integer
          format: int32
          description: Absent if no response was sent.
      required:
        - id
        - at
        - method
        - path
      examples:
        - id: "01762858841207000000-5c1e0b7a"
          at: "2025-11-11T11:00:41.207Z"
          operator: Ann Example
          method: POST
          path: sales/noon-drop/pause
          status: 200
    ActionPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Action"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    Address:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        line1:
          type: string
        line2:
          type: string
        city:
          type: string
        region:
          type: string
        postalCode:
          type: string
        country:
          type: string
        phone:
          type: string
      required:
        - id
        - name
        - line1
        - city
        - country
      examples:
        - id: adr_7c9e6679-7425-40de-944b-e07fc1f90ae7
          name: Zoë Müller
          line1: Hauptstraße 1
          city: Köln
          postalCode: "50667"
          country: DE
    AddressForm:
      type: object
      properties:
        name:
          type: string
        line1:
          type: string
        line2:
          type: string
        city:
          type: string
        region:
          type: string
        postalCode:
          type: string
        country:
          type: string
        phone:
          type: string
      required:
        - name
        - line1
        - city
        - country
      examples:
        - name: Zoë Müller
          line1: Hauptstraße 1
          city: Köln
          postalCode: "50667"
          country: DE
    AddressPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Address"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    AdmissionQueue:
      type: object
      properties:
        perSecond:
          type: integer
          format: int64
        passSeconds:
          type: integer
          format: int64
        headStartSeconds:
          type: integer
          format: int64
      required:
        - perSecond
        - passSeconds
        - headStartSeconds
    Attempt:
      type: object
      properties:
        at:
          type: string
          format: date-time
        millis:
          type: integer
          format: int64
        status:
          type: integer
          format: int32
        error:
          type: string
      required:
        - at
        - millis
    Audit:
      type: object
      properties:
        state:
          type: string
          enum:
            - scheduled
            - open
            - paused
            - ended
            - settled
        balanced:
          type: boolean
        backlog:
          type: integer
          format: int64
        sealed:
          type: boolean
        items:
          type: array
          items:
            $ref: "#/components/schemas/AuditItem"
        postgres:
          type: array
          items:
            $ref: "#/components/schemas/AuditItem"
        differences:
          type: array
          items:
            type: string
        rebuilds:
          type: array
          items:
            $ref: "#/components/schemas/AuditRebuild"
      required:
        - state
        - balanced
        - backlog
        - sealed
        - items
        - postgres
        - differences
        - rebuilds
      examples:
        - state: open
          balanced: true
          backlog: 0
          sealed: false
          items:
            - sku: SHOE-42
              total: 1000
              available: 412
              held: 88
              sold: 500
          postgres:
            - sku: SHOE-42
              total: 1000
              available: 412
              held: 88
              sold: 500
          differences: []
          rebuilds: []
    AuditItem:
      type: object
      properties:
        sku:
          type: string
        total:
          type: integer
          format: int64
        available:
          type: integer
          format: int64
        held:
          type: integer
          format: int64
        sold:
          type: integer
          format: int64
      required:
        - sku
        - total
        - available
        - held
        - sold
    AuditRebuild:
      type: object
      properties:
        at:
          type: string
          format: date-time
        epoch:
          type: integer
          format: int64
        afterSequence:
          type: integer
          format: int64
        unrecoveredEvents:
          type: integer
          format: int64
        unrecoveredOrders:
          type: array
          items:
            type: string
        summary:
          type: string
      required:
        - at
        - epoch
        - afterSequence
        - unrecoveredEvents
        - unrecoveredOrders
        - summary
    BestSeller:
      type: object
      properties:
        sku:
          type: string
        name:
          type: string
        sale:
          type: string
        units:
          type: integer
          format: int64
      required:
        - sku
        - name
        - sale
        - units
      examples:
        - sku: SHOE-42
          name: Trail shoe
          sale: noon-drop
          units: 500
    BestSellerList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/BestSeller"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    Cart:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: "#/components/schemas/CartLine"
      required:
        - lines
      examples:
        - lines:
            - sku: SHOE-42
              quantity: 1
    CartLine:
      type: object
      properties:
        sku:
          type: string
        quantity:
          type: integer
          format: int64
      required:
        - sku
        - quantity
    CartPressForm:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: "#/components/schemas/OrderFormLine"
          description: "What the shopper saw. Without it, the cart as it now is."
        addressId:
          type: string
      examples:
        - lines:
            - sku: SHOE-42
              quantity: 1
          addressId: adr_7c9e6679-7425-40de-944b-e07fc1f90ae7
    CartQuantityForm:
      type: object
      properties:
        quantity:
          type: integer
          format: int64
      required:
        - quantity
      examples:
        - quantity: 1
    CatalogImportResult:
      type: object
      properties:
        created:
          type: integer
          format: int32
        updated:
          type: integer
          format: int32
        ignoredColumns:
          type: array
          items:
            type: string
        sample:
          type: array
          items:
            $ref: "#/components/schemas/CatalogImportSample"
      required:
        - created
        - updated
      examples:
        - created: 1
          updated: 0
    CatalogImportSample:
      type: object
      properties:
        sku:
          type: string
        name:
          type: string
        listPrice:
          type: integer
          format: int64
        currency:
          type: string
        stock:
          type: integer
          format: int64
      required:
        - sku
        - name
        - listPrice
        - currency
    ClockTime:
      type: object
      properties:
        now:
          type: string
          format: date-time
      required:
        - now
      examples:
        - now: "2025-11-11T11:00:41.207Z"
    ControlEndForm:
      type: object
      properties:
        endsAt:
          type: string
          format: date-time
      required:
        - endsAt
      examples:
        - endsAt: "2025-11-11T13:30:00+01:00"
    ControlRateForm:
      type: object
      properties:
        perSecond:
          type: integer
          format: int64
      required:
        - perSecond
      examples:
        - perSecond: 250
    ControlStockForm:
      type: object
      properties:
        add:
          type: integer
          format: int64
          description: Units from the product's stock.
        withdraw:
          type: integer
          format: int64
          description: "Unsold units, back to the product."
      description: One of the two.
      examples:
        - add: 5
    DeliveryQueued:
      type: object
      properties:
        queued:
          type: integer
          format: int32
      required:
        - queued
      examples:
        - queued: 1
    DeliveryView:
      type: object
      properties:
        id:
          type: string
          description: Its `webhook-id`.
        type:
          type: string
        subject:
          type: string
        at:
          type: string
          format: date-time
        state:
          type: string
        nextAttemptAt:
          type: string
          format: date-time
        attempts:
          type: array
          items:
            $ref: "#/components/schemas/Attempt"
      required:
        - id
        - type
        - subject
        - at
        - state
        - attempts
      examples:
        - id: msg_5c1e0b7a9d3f2468_88
          type: order.confirmed
          subject: ord_noon-drop_1_17
          at: "2025-11-11T11:00:41.207Z"
          state: delivered
          attempts:
            - at: "2025-11-11T11:00:41.207Z"
              millis: 48
              status: 204
    DeliveryViewPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/DeliveryView"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    DrawPage:
      type: object
      properties:
        seed:
          type: string
        seedHash:
          type: string
        units:
          type: object
          additionalProperties:
            type: integer
            format: int64
        asOf:
          type: integer
          format: int64
        pages:
          type: integer
          format: int64
        items:
          type: array
          items:
            $ref: "#/components/schemas/DrawPageEntry"
        next:
          type:
            - string
            - "null"
      required:
        - seed
        - seedHash
        - units
        - asOf
        - pages
        - items
        - next
      examples:
        - seed: "7d1a54127b222502f5b79b5fb0803061152a44f92b37e23c6527baf665d4da9a"
          seedHash: d9f0241eab721b1f6089a0c9bb31f0d0455a1e2267e1fe9f09b7911526ea6449
          units:
            SHOE-42: 2
          asOf: 14
          pages: 1
          items:
            - entry: 12
              units:
                SHOE-42: 1
              outcome: won
              step: 13
          next: null
    DrawPageEntry:
      type: object
      properties:
        entry:
          type: integer
          format: int64
        units:
          type: object
          additionalProperties:
            type: integer
            format: int64
        outcome:
          type: string
          enum:
            - waiting
            - withdrawn
            - won
            - called
            - left
        step:
          type: integer
          format: int64
      required:
        - entry
        - units
        - outcome
        - step
    EndpointForm:
      type: object
      properties:
        url:
          type: string
        events:
          type: array
          items:
            type: string
          description: "Without it, all."
        secret:
          type: string
          description: "`whsec_` and 24 to 64 bytes in base64. Without it, one is made or the old one stays."
      required:
        - url
      examples:
        - url: https://shop.example/seckill
          events:
            - order.confirmed
    EndpointView:
      type: object
      properties:
        id:
          type: string
        url:
          type: string
        events:
          type: array
          items:
            type: string
        createdAt:
          type: string
          format: date-time
        secret:
          type: string
      required:
        - id
        - url
        - createdAt
      examples:
        - id: wh_5c1e0b7a9d3f2468
          url: https://shop.example/seckill
          events:
            - order.confirmed
          createdAt: "2025-11-11T11:00:41.207Z"
    EndpointViewPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/EndpointView"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    FeedEntry:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          enum:
            - announced
            - opens-soon
            - turn
        at:
          type: string
          format: date-time
        sale:
          type: string
        name:
          type: string
        startsAt:
          type: string
          format: date-time
        brand:
          type: string
        sku:
          type: string
        order:
          type: string
      required:
        - id
        - type
        - at
        - sale
        - name
        - startsAt
      examples:
        - id: announced:noon-drop
          type: announced
          at: "2025-11-10T09:00:00Z"
          sale: noon-drop
          name: Noon drop
          startsAt: "2025-11-11T11:00:00Z"
          brand: Northwind
    FeedEntryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/FeedEntry"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    HistoryEntry:
      type: object
      properties:
        at:
          type: string
          format: date-time
        action:
          type: string
        sequence:
          type: integer
          format: int64
        endsAt:
          type: string
          format: date-time
        sku:
          type: string
        units:
          type: integer
          format: int64
          description: Negative for a withdrawal.
      required:
        - at
        - action
        - sequence
      examples:
        - at: "2025-11-11T11:00:41.207Z"
          action: paused
          sequence: 1204
    HistoryEntryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/HistoryEntry"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    Interest:
      type: object
      properties:
        views:
          type: integer
          format: int64
        visitors:
          type: integer
          format: int64
          description: "An estimate, with a standard error of 0.81%."
        items:
          type: array
          items:
            $ref: "#/components/schemas/ItemInterest"
      required:
        - views
        - visitors
        - items
      examples:
        - views: 15210
          visitors: 9120
          items:
            - sku: SHOE-42
              likes: 310
              views: 8044
    InterestViewForm:
      type: object
      properties:
        visitor:
          type: string
          description: Any id that the browser keeps.
        sku:
          type: string
      required:
        - visitor
      examples:
        - visitor: "3f6c1d52"
          sku: SHOE-42
    ItemInterest:
      type: object
      properties:
        sku:
          type: string
        likes:
          type: integer
          format: int64
        views:
          type: integer
          format: int64
      required:
        - sku
        - likes
        - views
    Live:
      type: object
      properties:
        now:
          type: string
          format: date-time
        state:
          type: string
          enum:
            - scheduled
            - open
            - paused
            - ended
            - settled
        revision:
          type: integer
          format: int64
        items:
          type: array
          items:
            $ref: "#/components/schemas/LiveUnits"
        queue:
          $ref: "#/components/schemas/RoomsProgress"
        visitors:
          type: integer
          format: int64
        backlog:
          type: integer
          format: int64
          description: Events that Postgres has yet to apply.
        recording:
          type: boolean
          description: Whether order-service and Postgres responded.
        seconds:
          type: array
          items:
            $ref: "#/components/schemas/Second"
      required:
        - now
        - state
        - revision
        - items
        - visitors
        - backlog
        - recording
        - seconds
      examples:
        - now: "2025-11-11T11:00:41.207Z"
          state: open
          revision: 3
          items:
            - sku: SHOE-42
              available: 412
              held: 88
              sold: 500
              waiting: 0
          visitors: 9120
          backlog: 0
          recording: true
          seconds:
            - at: "2025-11-11T11:00:00Z"
              orders: 588
              refusals:
                limit-reached: 14
              p50Millis: 3.5
              p99Millis: 18.0
    LiveUnits:
      type: object
      properties:
        sku:
          type: string
        available:
          type: integer
          format: int64
        held:
          type: integer
          format: int64
        sold:
          type: integer
          format: int64
        waiting:
          type: integer
          format: int64
      required:
        - sku
        - available
        - held
        - sold
        - waiting
    News:
      type: object
      properties:
        state:
          type: string
          enum:
            - scheduled
            - open
            - paused
            - ended
            - settled
        soldOut:
          type: boolean
        revision:
          type: integer
          format: int64
          description: Increases when the sale has changed and should be read again.
        items:
          type: object
          additionalProperties:
            $ref: "#/components/schemas/NewsUnits"
        queue:
          $ref: "#/components/schemas/RoomsProgress"
        raffle:
          type: string
          enum:
            - entering
            - drawing
            - drawn
      required:
        - state
        - soldOut
        - revision
        - items
      description: The data of an event in a sale's stream.
    NewsUnits:
      type: object
      properties:
        available:
          type: integer
          format: int64
        held:
          type: integer
          format: int64
      required:
        - available
        - held
    NoticeForm:
      type: object
      properties:
        type:
          type: string
          description: "`payment.succeeded`, `payment.failed` or `payment.refunded`."
        data:
          $ref: "#/components/schemas/NoticeFormData"
      required:
        - type
        - data
      description: Other fields are ignored.
      examples:
        - type: payment.succeeded
          data:
            orderId: ord_noon-drop_1_17
            paymentId: pay_123
            amount: 9900
            currency: EUR
    NoticeFormData:
      type: object
      properties:
        orderId:
          type: string
        paymentId:
          type: string
        amount:
          type: integer
          format: int64
          description: In the currency's minor unit. Required with `payment.succeeded`.
        currency:
          type: string
      required:
        - paymentId
    OperatorForm:
      type: object
      properties:
        name:
          type: string
      required:
        - name
      examples:
        - name: Ann Example
    OperatorView:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        createdAt:
          type: string
          format: date-time
        revokedAt:
          type: string
          format: date-time
        key:
          type: string
      required:
        - id
        - name
        - createdAt
      examples:
        - id: b1946ac92492d234
          name: Ann Example
          createdAt: "2025-11-11T11:00:41.207Z"
    OperatorViewPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/OperatorView"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    Order:
      type: object
      properties:
        id:
          type: string
        sale:
          type: string
        state:
          type: string
          enum:
            - held
            - confirmed
            - cancelled
            - expired
            - refund-due
            - refunded
        lines:
          type: array
          items:
            $ref: "#/components/schemas/OrderLine"
        total:
          type: integer
          format: int64
          description: In the currency's minor unit.
        currency:
          type: string
        createdAt:
          type: string
          format: date-time
        expiresAt:
          type: string
          format: date-time
          description: "When a hold expires, without the grace period."
        address:
          $ref: "#/components/schemas/Address"
        checkoutUrl:
          type: string
          description: Where a held order is paid.
      required:
        - id
        - sale
        - state
        - lines
        - total
        - currency
        - createdAt
      examples:
        - id: ord_noon-drop_1_17
          sale: noon-drop
          state: held
          lines:
            - sku: SHOE-42
              quantity: 1
              unitPrice: 9900
          total: 9900
          currency: EUR
          createdAt: "2025-11-11T11:00:41.207Z"
          expiresAt: "2025-11-11T11:10:41.207Z"
          address:
            id: adr_7c9e6679-7425-40de-944b-e07fc1f90ae7
            name: Zoë Müller
            line1: Hauptstraße 1
            city: Köln
            postalCode: "50667"
            country: DE
          checkoutUrl: https://shop.example/checkout/ord_noon-drop_1_17
    OrderDetail:
      type: object
      properties:
        id:
          type: string
        sale:
          type: string
        state:
          type: string
          enum:
            - held
            - confirmed
            - cancelled
            - expired
            - refund-due
            - refunded
        lines:
          type: array
          items:
            $ref: "#/components/schemas/OrderLine"
        total:
          type: integer
          format: int64
        currency:
          type: string
        createdAt:
          type: string
          format: date-time
        expiresAt:
          type: string
          format: date-time
        address:
          $ref: "#/components/schemas/Address"
        checkoutUrl:
          type: string
        shopper:
          type: string
        shopperKind:
          type: string
          enum:
            - minted
            - account
            - openid
            - erased
        paymentId:
          type: string
        sequence:
          type: integer
          format: int64
        payments:
          type: array
          items:
            $ref: "#/components/schemas/PaymentRecord"
      required:
        - id
        - sale
        - state
        - lines
        - total
        - currency
        - createdAt
        - shopper
        - shopperKind
        - sequence
        - payments
      examples:
        - id: ord_noon-drop_1_17
          sale: noon-drop
          state: confirmed
          lines:
            - sku: SHOE-42
              quantity: 1
              unitPrice: 9900
          total: 9900
          currency: EUR
          createdAt: "2025-11-11T11:00:41.207Z"
          address:
            id: adr_7c9e6679-7425-40de-944b-e07fc1f90ae7
            name: Zoë Müller
            line1: Hauptstraße 1
            city: Köln
            postalCode: "50667"
            country: DE
          shopper: customer-1042
          shopperKind: minted
          paymentId: pay_123
          sequence: 1204
          payments:
            - paymentId: pay_123
              orderId: ord_noon-drop_1_17
              amount: 9900
              currency: EUR
              heard:
                - succeeded
              refundDue: false
              at: "2025-11-11T11:00:41.207Z"
    OrderForm:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: "#/components/schemas/OrderFormLine"
          minItems: 1
          maxItems: 200
        addressId:
          type: string
          description: Required if the sale ships.
      required:
        - lines
      description: "Other fields, such as prices, are ignored."
      examples:
        - lines:
            - sku: SHOE-42
              quantity: 1
          addressId: adr_7c9e6679-7425-40de-944b-e07fc1f90ae7
    OrderFormLine:
      type: object
      properties:
        sku:
          type: string
        quantity:
          type: integer
          format: int64
          minimum: 1
          maximum: 1000000
      required:
        - sku
        - quantity
    OrderLine:
      type: object
      properties:
        sku:
          type: string
        quantity:
          type: integer
          format: int64
        unitPrice:
          type: integer
          format: int64
          description: In the currency's minor unit.
      required:
        - sku
        - quantity
        - unitPrice
    OrderPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Order"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    OrderRecord:
      type: object
      properties:
        id:
          type: string
        sale:
          type: string
        state:
          type: string
          enum:
            - held
            - confirmed
            - cancelled
            - expired
            - refund-due
            - refunded
        lines:
          type: array
          items:
            $ref: "#/components/schemas/OrderLine"
        total:
          type: integer
          format: int64
        currency:
          type: string
        createdAt:
          type: string
          format: date-time
        expiresAt:
          type: string
          format: date-time
        address:
          $ref: "#/components/schemas/Address"
        checkoutUrl:
          type: string
        shopper:
          type: string
        shopperKind:
          type: string
          enum:
            - minted
            - account
            - openid
            - erased
        paymentId:
          type: string
        sequence:
          type: integer
          format: int64
          description: Increases with each of the order's changes.
      required:
        - id
        - sale
        - state
        - lines
        - total
        - currency
        - createdAt
        - shopper
        - shopperKind
        - sequence
      examples:
        - id: ord_noon-drop_1_17
          sale: noon-drop
          state: confirmed
          lines:
            - sku: SHOE-42
              quantity: 1
              unitPrice: 9900
          total: 9900
          currency: EUR
          createdAt: "2025-11-11T11:00:41.207Z"
          address:
            id: adr_7c9e6679-7425-40de-944b-e07fc1f90ae7
            name: Zoë Müller
            line1: Hauptstraße 1
            city: Köln
            postalCode: "50667"
            country: DE
          shopper: customer-1042
          shopperKind: minted
          paymentId: pay_123
          sequence: 1204
    OrderRecordPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/OrderRecord"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    Parked:
      type: object
      properties:
        sale:
          type: string
        appliedUpTo:
          type: integer
          format: int64
        commits:
          type: integer
          format: int64
        events:
          type: integer
          format: int64
        since:
          type: string
          format: date-time
        reason:
          type: string
        orders:
          type: array
          items:
            type: string
      required:
        - sale
        - appliedUpTo
        - commits
        - events
        - since
        - reason
        - orders
      examples:
        - sale: noon-drop
          appliedUpTo: 1204
          commits: 2
          events: 5
          since: "2025-11-11T11:00:41.207Z"
          reason: Postgres refused a row
          orders:
            - ord_noon-drop_1_17
    ParkedPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Parked"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    ParkedReplayed:
      type: object
      properties:
        applied:
          type: integer
          format: int64
        parked:
          $ref: "#/components/schemas/Parked"
      required:
        - applied
      examples:
        - applied: 5
    PaymentRecord:
      type: object
      properties:
        paymentId:
          type: string
        orderId:
          type: string
        amount:
          type: integer
          format: int64
        currency:
          type: string
        heard:
          type: array
          uniqueItems: true
          items:
            type: string
            enum:
              - succeeded
              - failed
              - refunded
        reason:
          type: string
          enum:
            - unknown-order
            - wrong-amount
            - already-paid
            - order-cancelled
            - too-late
        refundDue:
          type: boolean
        at:
          type: string
          format: date-time
      required:
        - paymentId
        - orderId
        - amount
        - currency
        - heard
        - refundDue
        - at
      examples:
        - paymentId: pay_123
          orderId: ord_noon-drop_1_17
          amount: 9900
          currency: EUR
          heard:
            - succeeded
          refundDue: true
          at: "2025-11-11T11:00:41.207Z"
          reason: too-late
    PaymentRecordPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/PaymentRecord"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    PictureUploaded:
      type: object
      properties:
        url:
          type: string
      required:
        - url
      examples:
        - url: /pictures/9f86d081884c7d65.svg
    Problem:
      type: object
      properties:
        code:
          type: string
          enum:
            - malformed
            - idempotency-key-missing
            - unauthorized
            - forbidden
            - not-admitted
            - not-eligible
            - not-found
            - method-not-allowed
            - sold-out
            - all-held
            - not-enough
            - limit-reached
            - not-started
            - paused
            - ended
            - entries-closed
            - already-opened
            - already-exists
            - not-cancellable
            - conflict
            - stale
            - too-large
            - unsupported-media-type
            - invalid
            - idempotency-key-reused
            - rate-limited
            - internal
            - unavailable
          description: "Stable. Decide by this, not by the texts."
        detail:
          type: string
        field:
          type: string
          description: The field that is invalid.
        retryAfterSeconds:
          type: integer
          format: int64
        status:
          type: integer
          format: int32
        title:
          type: string
      required:
        - code
        - status
        - title
      description: An RFC 9457 problem.
      examples:
        - code: invalid
          status: 422
          title: A field is invalid
          detail: lines is required
          field: lines
    ProductForm:
      type: object
      properties:
        name:
          type: string
        description:
          type: string
        brand:
          type: string
        imageUrl:
          type: string
        listPrice:
          type: integer
          format: int64
          description: In the currency's minor unit.
        currency:
          type: string
        stock:
          type: integer
          format: int64
          description: "Without it, the stock stays as it is."
      required:
        - name
        - listPrice
        - currency
      examples:
        - name: Trail shoe
          brand: Northwind
          listPrice: 14900
          currency: EUR
          stock: 1200
    ProductView:
      type: object
      properties:
        sku:
          type: string
        name:
          type: string
        description:
          type: string
        brand:
          type: string
        imageUrl:
          type: string
        listPrice:
          type: integer
          format: int64
        currency:
          type: string
        stock:
          type: integer
          format: int64
      required:
        - sku
        - name
        - listPrice
        - currency
        - stock
      examples:
        - sku: SHOE-42
          name: Trail shoe
          brand: Northwind
          listPrice: 14900
          currency: EUR
          stock: 1200
    ProductViewPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/ProductView"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    QueueForm:
      type: object
      properties:
        passSeconds:
          type: integer
          format: int64
          default: 300
        perSecond:
          type: integer
          format: int64
          default: 100
        headStartSeconds:
          type: integer
          format: int64
          default: 5
      description: "Needs `admission: queue`."
    RaffleEntry:
      type: object
      properties:
        state:
          type: string
          enum:
            - none
            - entered
            - waiting
            - won
            - lapsed
            - closed
        entry:
          type: integer
          format: int64
          description: Its number in the draw's public record.
        position:
          type: integer
          format: int64
        orderId:
          type: string
      required:
        - state
      examples:
        - state: entered
          entry: 12
    RaffleForm:
      type: object
      properties:
        drawAt:
          type: string
          format: date-time
          description: "By default, half-way to the end."
      description: "Needs `admission: raffle`."
    RaffleShown:
      type: object
      properties:
        drawAt:
          type: string
          format: date-time
        stage:
          type: string
          enum:
            - entering
            - drawing
            - drawn
        seedHash:
          type: string
        seed:
          type: string
      required:
        - drawAt
        - stage
        - seedHash
    Readiness:
      type: object
      properties:
        ready:
          type: boolean
        checks:
          type: array
          items:
            $ref: "#/components/schemas/ReadinessFinding"
      required:
        - ready
        - checks
      examples:
        - ready: false
          checks:
            - check: engine
            - check: backlog
              problem: "Events waiting for Postgres: 12"
    ReadinessFinding:
      type: object
      properties:
        check:
          type: string
        problem:
          type: string
      required:
        - check
    RevokeForm:
      type: object
      properties:
        restock:
          type: boolean
          description: Whether its units go on sale again.
      required:
        - restock
      examples:
        - restock: true
    RoomsProgress:
      type: object
      properties:
        joined:
          type: integer
          format: int32
        admitted:
          type: integer
          format: int32
      required:
        - joined
        - admitted
    Sale:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        state:
          type: string
          enum:
            - scheduled
            - open
            - paused
            - ended
            - settled
        cancelled:
          type: boolean
        currency:
          type: string
        startsAt:
          type: string
          format: date-time
        endsAt:
          type: string
          format: date-time
        payment:
          type: string
          enum:
            - none
            - webhook
            - test
          description: '`none` confirms an order at once. `webhook` holds it until it is paid. `test` holds it and offers a simulated payment button.'
        holdSeconds:
          type: integer
          format: int64
        ships:
          type: boolean
        admission:
          type: string
          enum:
            - open
            - queue
            - raffle
        audience:
          type: string
          enum:
            - anyone
            - confirmed
            - own
        queue:
          $ref: "#/components/schemas/AdmissionQueue"
        raffle:
          $ref: "#/components/schemas/RaffleShown"
        items:
          type: array
          items:
            $ref: "#/components/schemas/SaleItem"
      required:
        - id
        - name
        - state
        - cancelled
        - currency
        - startsAt
        - endsAt
        - payment
        - holdSeconds
        - ships
        - admission
        - audience
        - items
      examples:
        - id: noon-drop
          name: Noon drop
          state: open
          cancelled: false
          currency: EUR
          startsAt: "2025-11-11T11:00:00Z"
          endsAt: "2025-11-11T12:00:00Z"
          payment: webhook
          holdSeconds: 600
          ships: true
          admission: open
          audience: anyone
          items:
            - sku: SHOE-42
              name: Trail shoe
              price: 9900
              available: 412
              held: 88
              limitPerShopper: 2
              listPrice: 14900
              brand: Northwind
    SaleEvent:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        startsAt:
          type: string
          format: date-time
        endsAt:
          type: string
          format: date-time
        sequence:
          type: integer
          format: int64
      required:
        - id
        - name
        - startsAt
        - endsAt
        - sequence
      examples:
        - id: noon-drop
          name: Noon drop
          startsAt: "2025-11-11T11:00:00Z"
          endsAt: "2025-11-11T12:00:00Z"
          sequence: 2
    SaleForm:
      type: object
      properties:
        id:
          type: string
          description: Never reused.
          pattern: "^[A-Za-z0-9._-]{1,64}$"
        items:
          type: array
          items:
            $ref: "#/components/schemas/SaleFormItem"
          minItems: 1
          maxItems: 5000
        startsAt:
          type: string
          format: date-time
        endsAt:
          type: string
          format: date-time
        name:
          type: string
        currency:
          type: string
        payment:
          type: string
          enum:
            - none
            - webhook
            - test
          description: '`none` confirms an order at once. `webhook` holds it until it is paid. `test` holds it and offers a simulated payment button.'
        holdSeconds:
          type: integer
          format: int64
          default: 600
          minimum: 1
        graceSeconds:
          type: integer
          format: int64
          description: A hold lasts this much longer than shoppers are told.
          default: 30
          minimum: 0
        ships:
          type: boolean
          description: Whether an order needs an address.
          default: false
        checkoutUrl:
          type: string
          description: "Where a held order sends its shopper. `{orderId}` is filled in."
        admission:
          type: string
          enum:
            - open
            - queue
            - raffle
          default: open
        audience:
          type: string
          enum:
            - anyone
            - confirmed
            - own
          default: anyone
        queue:
          $ref: "#/components/schemas/QueueForm"
        raffle:
          $ref: "#/components/schemas/RaffleForm"
      required:
        - id
        - name
        - currency
        - startsAt
        - endsAt
        - payment
        - items
      examples:
        - id: noon-drop
          name: Noon drop
          currency: EUR
          startsAt: "2025-11-11T12:00:00+01:00"
          endsAt: "2025-11-11T13:00:00+01:00"
          payment: webhook
          ships: true
          checkoutUrl: "https://shop.example/checkout/{orderId}"
          items:
            - sku: SHOE-42
              price: 9900
              stock: 1000
              limitPerShopper: 2
    SaleFormItem:
      type: object
      properties:
        sku:
          type: string
        price:
          type: integer
          format: int64
          description: In the currency's minor unit.
        limitPerShopper:
          type: integer
          format: int64
          default: 1
        stock:
          type: integer
          format: int64
      required:
        - sku
        - price
        - stock
    SaleItem:
      type: object
      properties:
        sku:
          type: string
        name:
          type: string
        price:
          type: integer
          format: int64
          description: In the currency's minor unit.
        available:
          type: integer
          format: int64
        held:
          type: integer
          format: int64
          description: "Units that await payment, and may come back."
        limitPerShopper:
          type: integer
          format: int64
        listPrice:
          type: integer
          format: int64
        description:
          type: string
        brand:
          type: string
        imageUrl:
          type: string
      required:
        - sku
        - name
        - price
        - available
        - held
        - limitPerShopper
    SaleList:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/Sale"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    SaleView:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        state:
          type: string
          enum:
            - scheduled
            - open
            - paused
            - ended
            - settled
        paused:
          type: boolean
        cancelled:
          type: boolean
        currency:
          type: string
        startsAt:
          type: string
          format: date-time
        endsAt:
          type: string
          format: date-time
        payment:
          type: string
          enum:
            - none
            - webhook
            - test
        holdSeconds:
          type: integer
          format: int64
        graceSeconds:
          type: integer
          format: int64
        ships:
          type: boolean
        admission:
          type: string
          enum:
            - open
            - queue
            - raffle
        audience:
          type: string
          enum:
            - anyone
            - confirmed
            - own
        queue:
          $ref: "#/components/schemas/AdmissionQueue"
        raffle:
          $ref: "#/components/schemas/RaffleShown"
        checkoutUrl:
          type: string
        items:
          type: array
          items:
            $ref: "#/components/schemas/SaleViewItem"
      required:
        - id
        - name
        - state
        - paused
        - cancelled
        - currency
        - startsAt
        - endsAt
        - payment
        - holdSeconds
        - graceSeconds
        - ships
        - admission
        - audience
        - items
      description: A sale as its operator sees it. It can be sent back as a `SaleForm`.
      examples:
        - id: noon-drop
          name: Noon drop
          state: open
          cancelled: false
          currency: EUR
          startsAt: "2025-11-11T11:00:00Z"
          endsAt: "2025-11-11T12:00:00Z"
          payment: webhook
          holdSeconds: 600
          ships: true
          admission: open
          audience: anyone
          paused: false
          graceSeconds: 30
          items:
            - sku: SHOE-42
              name: Trail shoe
              price: 9900
              limitPerShopper: 2
              stock: 1000
              available: 412
              held: 88
              sold: 500
              waiting: 0
    SaleViewItem:
      type: object
      properties:
        sku:
          type: string
        name:
          type: string
        price:
          type: integer
          format: int64
        limitPerShopper:
          type: integer
          format: int64
        stock:
          type: integer
          format: int64
        available:
          type: integer
          format: int64
        held:
          type: integer
          format: int64
        sold:
          type: integer
          format: int64
        waiting:
          type: integer
          format: int64
      required:
        - sku
        - name
        - price
        - limitPerShopper
        - stock
        - available
        - held
        - sold
        - waiting
    SaleViewPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: "#/components/schemas/SaleView"
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
    Second:
      type: object
      properties:
        at:
          type: string
          format: date-time
        orders:
          type: integer
          format: int64
        refusals:
          type: object
          additionalProperties:
            type: integer
            format: int64
        p50Millis:
          type: number
          format: double
        p99Millis:
          type: number
          format: double
      required:
        - at
        - orders
        - refusals
        - p50Millis
        - p99Millis
    Session:
      type: object
      properties:
        name:
          type: string
          description: Absent for the admin token.
      examples:
        - name: Ann Example
    ShopperPersonalData:
      type: object
      properties:
        shopper:
          type: string
        shopperKind:
          type: string
          enum:
            - minted
            - account
            - openid
            - erased
        account:
          $ref: "#/components/schemas/AccountView"
        addresses:
          type: array
          items:
            $ref: "#/components/schemas/Address"
        likes:
          type: array
          items:
            type: string
        follows:
          type: array
          items:
            type: string
        carts:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: integer
              format: int64
        feed:
          type: array
          items:
            $ref: "#/components/schemas/FeedEntry"
        orders:
          type: array
          items:
            $ref: "#/components/schemas/Order"
        payments:
          type: array
          items:
            $ref: "#/components/schemas/PaymentRecord"
        waitlists:
          type: array
          items:
            $ref: "#/components/schemas/ShopperPlace"
        raffleEntries:
          type: object
          additionalProperties:
            type: integer
            format: int64
        unapplied:
          type: array
          items:
            $ref: "#/components/schemas/StoredEvent"
          description: Events about them that are parked or unrecovered.
      required:
        - shopper
        - shopperKind
        - addresses
        - likes
        - follows
        - carts
        - feed
        - orders
        - payments
        - waitlists
        - raffleEntries
        - unapplied
      examples:
        - shopper: customer-1042
          shopperKind: minted
          addresses:
            - id: adr_7c9e6679-7425-40de-944b-e07fc1f90ae7
              name: Zoë Müller
              line1: Hauptstraße 1
              city: Köln
              postalCode: "50667"
              country: DE
          likes:
            - SHOE-42
          follows: []
          carts: {}
          feed: []
          orders:
            - id: ord_noon-drop_1_17
              sale: noon-drop
              state: confirmed
              lines:
                - sku: SHOE-42
                  quantity: 1
                  unitPrice: 9900
              total: 9900
              currency: EUR
              createdAt: "2025-11-11T11:00:41.207Z"
              address:
                id: adr_7c9e6679-7425-40de-944b-e07fc1f90ae7
                name: Zoë Müller
                line1: Hauptstraße 1
                city: Köln
                postalCode: "50667"
                country: DE
          payments:
            - paymentId: pay_123
              orderId: ord_noon-drop_1_17
              amount: 9900
              currency: EUR
              heard:
                - succeeded
              refundDue: false
              at: "2025-11-11T11:00:41.207Z"
          waitlists: []
          raffleEntries: {}
          unapplied: []
    ShopperPlace:
      type: object
      properties:
        sale:
          type: string
        units:
          type: object
          additionalProperties:
            type: integer
            format: int64
        address:
          $ref: "#/components/schemas/Address"
      required:
        - sale
        - units
    Standing:
      type: object
      properties:
        state:
          type: string
          enum:
            - waiting
            - admitted
            - closed
        place:
          type: integer
          format: int32
          description: "It stays, while `position` counts down. Both are absent before the start."
        position:
          type: integer
          format: int32
        waitSeconds:
          type: integer
          format: int64
          description: Absent while nobody is being admitted.
        pollSeconds:
          type: integer
          format: int64
        pass:
          type: string
          description: Send it as `Admission-Pass`.
        expiresAt:
          type: string
          format: date-time
        reason:
          type: string
          enum:
            - sold-out
            - ended
            - expired
          description: Why it is `closed`.
      required:
        - state
      examples:
        - state: waiting
          place: 812
          position: 112
          waitSeconds: 2
          pollSeconds: 2
    StoredEvent:
      type: object
    StringPage:
      type: object
      properties:
        items:
          type: array
          items:
            type: string
        next:
          type:
            - string
            - "null"
      required:
        - items
        - next
      examples:
        - items:
            - SHOE-42
          next: null
    TokenForm:
      type: object
      properties:
        ttlSeconds:
          type: integer
          format: int64
          default: 86400
        shoppers:
          type: array
          items:
            type: string
          minItems: 1
          maxItems: 10000
          description: "Your own ids, each of up to 128 characters."
      required:
        - shoppers
      examples:
        - shoppers:
            - customer-1042
    Tokens:
      type: object
      properties:
        tokens:
          type: array
          items:
            type: string
        expiresAt:
          type: string
          format: date-time
      required:
        - tokens
        - expiresAt
      examples:
        - tokens:
            - the-token-of-customer-1042
          expiresAt: "2025-11-12T11:00:00Z"
    WaitlistPlace:
      type: object
      properties:
        state:
          type: string
          enum:
            - waiting
            - none
            - closed
          description: "Once the entry has become an order it is `none`, and the order is among theirs."
        position:
          type: integer
          format: int64
      required:
        - state
      examples:
        - state: waiting
          position: 3
