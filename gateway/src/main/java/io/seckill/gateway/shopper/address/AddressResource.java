package io.seckill.gateway.shopper.address;

import io.seckill.domain.shopper.Address;
import io.seckill.gateway.auth.CurrentShopper;
import io.seckill.gateway.auth.Roles;
import io.seckill.runtime.http.Page;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jboss.resteasy.reactive.RestPath;

/** The authenticated shopper's addresses. */
@Path("/api/addresses")
@RolesAllowed(Roles.SHOPPER)
@RunOnVirtualThread
public class AddressResource {
  private final CurrentShopper currentShopper;
  private final AddressRepository repository;

  AddressResource(CurrentShopper currentShopper, AddressRepository repository) {
    this.currentShopper = currentShopper;
    this.repository = repository;
  }

  @POST
  @ResponseStatus(201)
  public Address saveAddress(@Valid AddressRequest body) {
    return repository.saveAddress(currentShopper.getId(), body);
  }

  @GET
  public Page<Address> listAddresses() {
    return new Page<>(repository.listAddresses(currentShopper.getId()), null);
  }

  @DELETE
  @Path("{id}")
  public void deleteAddress(@RestPath("id") String addressId) {
    repository.deleteAddress(currentShopper.getId(), addressId);
  }
}
