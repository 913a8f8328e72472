# The written part of the API reference. OpenApiDocumentTest merges into it the routes, parameters
# and schemas that SmallRye OpenAPI finds in the three services, which gives META-INF/openapi.yaml.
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
        "304":
          description: The `ETag` matches the request's `If-None-Match`.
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
        "304":
          description: The `ETag` matches the request's `If-None-Match`.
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
        "304":
          description: The `ETag` matches the request's `If-None-Match`.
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
        "304":
          description: The `ETag` matches the request's `If-None-Match`.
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
      responses:
        "201":
          description: "The order. Its lines leave the cart, unless they have been changed."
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
      requestBody:
        required: true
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
        "304":
          description: The `ETag` matches the request's `If-None-Match`.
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
      requestBody:
        required: true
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
      requestBody:
        required: true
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
      requestBody:
        required: true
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
        "201":
          description: Created.
          headers:
            ETag:
              $ref: "#/components/headers/ETag"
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
      responses:
        "200":
          description: What was done.
      x-declared-path: "/api/admin/products/{sku}"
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
      responses:
        "201":
          description: "Its address, for a product's `imageUrl`."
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
      x-declared-path: "/api/admin/sales/{id}/{action}"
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
      x-declared-path: "/api/admin/sales/{id}/{action}"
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
      x-declared-path: "/api/admin/sales/{id}/{action}"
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
      x-declared-path: "/api/admin/sales/{id}/{action}"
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
  schemas:
    AccountCredentials:
      examples:
        - email: zoe@shop.example
          password: a long way round
    AccountMailForm:
      examples:
        - email: zoe@shop.example
    AccountMe:
      examples:
        - shopper: account:0b9f6c1e-5a47-4f0e-9d1b-2f4c8a7e6d35
          kind: unconfirmed
          email: zoe@shop.example
    AccountOptions:
      examples:
        - enabled: true
          mail: false
          minPasswordLength: 8
    AccountPasswordForm:
      examples:
        - password: a long way round
          newPassword: a longer way round
    AccountResetForm:
      required:
        - token
        - password
      examples:
        - token: from-the-link
          password: a longer way round
    AccountView:
      examples:
        - shopper: account:0b9f6c1e-5a47-4f0e-9d1b-2f4c8a7e6d35
          email: zoe@shop.example
          confirmed: false
          createdAt: "2025-11-11T11:00:41.207Z"
    Action:
      properties:
        operator:
          description: Absent for the admin token.
        status:
          description: Absent if no response was sent.
      examples:
        - id: "01762858841207000000-5c1e0b7a"
          at: "2025-11-11T11:00:41.207Z"
          operator: Ann Example
          method: POST
          path: sales/noon-drop/pause
          status: 200
    Address:
      examples:
        - id: adr_7c9e6679-7425-40de-944b-e07fc1f90ae7
          name: Zoë Müller
          line1: Hauptstraße 1
          city: Köln
          postalCode: "50667"
          country: DE
    AddressForm:
      examples:
        - name: Zoë Müller
          line1: Hauptstraße 1
          city: Köln
          postalCode: "50667"
          country: DE
    Audit:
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
    BestSeller:
      examples:
        - sku: SHOE-42
          name: Trail shoe
          sale: noon-drop
          units: 500
    Cart:
      examples:
        - lines:
            - sku: SHOE-42
              quantity: 1
    CartPressForm:
      properties:
        lines:
          description: "What the shopper saw. Without it, the cart as it now is."
      examples:
        - lines:
            - sku: SHOE-42
              quantity: 1
          addressId: adr_7c9e6679-7425-40de-944b-e07fc1f90ae7
    CartQuantityForm:
      examples:
        - quantity: 1
    CatalogImportResult:
      examples:
        - created: 1
          updated: 0
    ClockTime:
      examples:
        - now: "2025-11-11T11:00:41.207Z"
    ControlEndForm:
      properties:
        endsAt:
          format: date-time
      examples:
        - endsAt: "2025-11-11T13:30:00+01:00"
    ControlRateForm:
      examples:
        - perSecond: 250
    ControlStockForm:
      properties:
        add:
          description: Units from the product's stock.
        withdraw:
          description: "Unsold units, back to the product."
      description: One of the two.
      examples:
        - add: 5
    DeliveryQueued:
      examples:
        - queued: 1
    DeliveryView:
      properties:
        id:
          description: Its `webhook-id`.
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
    DrawPage:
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
    EndpointForm:
      properties:
        events:
          description: "Without it, all."
        secret:
          description: "`whsec_` and 24 to 64 bytes in base64. Without it, one is made or the old one stays."
      examples:
        - url: https://shop.example/seckill
          events:
            - order.confirmed
    EndpointView:
      examples:
        - id: wh_5c1e0b7a9d3f2468
          url: https://shop.example/seckill
          events:
            - order.confirmed
          createdAt: "2025-11-11T11:00:41.207Z"
    FeedEntry:
      examples:
        - id: announced:noon-drop
          type: announced
          at: "2025-11-10T09:00:00Z"
          sale: noon-drop
          name: Noon drop
          startsAt: "2025-11-11T11:00:00Z"
          brand: Northwind
    HistoryEntry:
      properties:
        units:
          description: Negative for a withdrawal.
      examples:
        - at: "2025-11-11T11:00:41.207Z"
          action: paused
          sequence: 1204
    Interest:
      properties:
        visitors:
          description: "An estimate, with a standard error of 0.81%."
      examples:
        - views: 15210
          visitors: 9120
          items:
            - sku: SHOE-42
              likes: 310
              views: 8044
    InterestViewForm:
      properties:
        visitor:
          description: Any id that the browser keeps.
      examples:
        - visitor: "3f6c1d52"
          sku: SHOE-42
    Live:
      properties:
        backlog:
          description: Events that Postgres has yet to apply.
        recording:
          description: Whether order-service and Postgres responded.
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
    News:
      properties:
        revision:
          description: Increases when the sale has changed and should be read again.
      description: The data of an event in a sale's stream.
    NoticeForm:
      properties:
        type:
          description: "`payment.succeeded`, `payment.failed` or `payment.refunded`."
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
      properties:
        amount:
          description: In the currency's minor unit. Required with `payment.succeeded`.
      required:
        - paymentId
    OperatorForm:
      examples:
        - name: Ann Example
    OperatorView:
      examples:
        - id: b1946ac92492d234
          name: Ann Example
          createdAt: "2025-11-11T11:00:41.207Z"
    Order:
      properties:
        total:
          description: In the currency's minor unit.
        expiresAt:
          description: "When a hold expires, without the grace period."
        checkoutUrl:
          description: Where a held order is paid.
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
      properties:
        lines:
          minItems: 1
          maxItems: 200
        addressId:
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
      properties:
        quantity:
          minimum: 1
          maximum: 1000000
      required:
        - sku
        - quantity
    OrderLine:
      properties:
        unitPrice:
          description: In the currency's minor unit.
    OrderRecord:
      properties:
        sequence:
          description: Increases with each of the order's changes.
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
    Parked:
      examples:
        - sale: noon-drop
          appliedUpTo: 1204
          commits: 2
          events: 5
          since: "2025-11-11T11:00:41.207Z"
          reason: Postgres refused a row
          orders:
            - ord_noon-drop_1_17
    ParkedReplayed:
      examples:
        - applied: 5
    PaymentRecord:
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
    PictureUploaded:
      examples:
        - url: /pictures/9f86d081884c7d65.svg
    Problem:
      properties:
        code:
          description: "Stable. Decide by this, not by the texts."
        field:
          description: The field that is invalid.
      description: An RFC 9457 problem.
      examples:
        - code: invalid
          status: 422
          title: A field is invalid
          detail: lines is required
          field: lines
    ProductForm:
      properties:
        listPrice:
          description: In the currency's minor unit.
        stock:
          description: "Without it, the stock stays as it is."
      examples:
        - name: Trail shoe
          brand: Northwind
          listPrice: 14900
          currency: EUR
          stock: 1200
    ProductView:
      examples:
        - sku: SHOE-42
          name: Trail shoe
          brand: Northwind
          listPrice: 14900
          currency: EUR
          stock: 1200
    QueueForm:
      properties:
        perSecond:
          default: 100
        passSeconds:
          default: 300
        headStartSeconds:
          default: 5
      description: "Needs `admission: queue`."
    RaffleEntry:
      properties:
        entry:
          description: Its number in the draw's public record.
      examples:
        - state: entered
          entry: 12
    RaffleForm:
      properties:
        drawAt:
          format: date-time
          description: "By default, half-way to the end."
      description: "Needs `admission: raffle`."
    Readiness:
      examples:
        - ready: false
          checks:
            - check: engine
            - check: backlog
              problem: "Events waiting for Postgres: 12"
    RevokeForm:
      properties:
        restock:
          description: Whether its units go on sale again.
      examples:
        - restock: true
    Sale:
      properties:
        payment:
          description: '`none` confirms an order at once. `webhook` holds it until it is paid. `test` holds it and offers a simulated payment button.'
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
      examples:
        - id: noon-drop
          name: Noon drop
          startsAt: "2025-11-11T11:00:00Z"
          endsAt: "2025-11-11T12:00:00Z"
          sequence: 2
    SaleForm:
      properties:
        id:
          description: Never reused.
          pattern: "^[A-Za-z0-9._-]{1,64}$"
        startsAt:
          format: date-time
        endsAt:
          format: date-time
        payment:
          description: '`none` confirms an order at once. `webhook` holds it until it is paid. `test` holds it and offers a simulated payment button.'
        holdSeconds:
          default: 600
          minimum: 1
        graceSeconds:
          description: A hold lasts this much longer than shoppers are told.
          default: 30
          minimum: 0
        ships:
          description: Whether an order needs an address.
          default: false
        admission:
          default: open
        audience:
          default: anyone
        checkoutUrl:
          description: "Where a held order sends its shopper. `{orderId}` is filled in."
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
      properties:
        price:
          description: In the currency's minor unit.
        limitPerShopper:
          default: 1
    SaleItem:
      properties:
        price:
          description: In the currency's minor unit.
        held:
          description: "Units that await payment, and may come back."
    SaleView:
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
    Session:
      properties:
        name:
          description: Absent for the admin token.
      examples:
        - name: Ann Example
    ShopperPersonalData:
      properties:
        unapplied:
          description: Events about them that are parked or unrecovered.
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
    Standing:
      properties:
        place:
          description: "It stays, while `position` counts down. Both are absent before the start."
        waitSeconds:
          description: Absent while nobody is being admitted.
        pass:
          description: Send it as `Admission-Pass`.
        reason:
          description: Why it is `closed`.
      examples:
        - state: waiting
          place: 812
          position: 112
          waitSeconds: 2
          pollSeconds: 2
    StringPage:
      examples:
        - items:
            - SHOE-42
          next: null
    TokenForm:
      properties:
        shoppers:
          description: "Your own ids, each of up to 128 characters."
        ttlSeconds:
          default: 86400
      examples:
        - shoppers:
            - customer-1042
    Tokens:
      examples:
        - tokens:
            - the-token-of-customer-1042
          expiresAt: "2025-11-12T11:00:00Z"
    WaitlistPlace:
      properties:
        state:
          description: "Once the entry has become an order it is `none`, and the order is among theirs."
      examples:
        - state: waiting
          position: 3
