package dev.isobar.kit;

import dev.isobar.kit.web.BearerFilter;
import dev.isobar.kit.web.FramesFilter;
import dev.isobar.kit.web.Problem;
import dev.isobar.kit.web.ProblemAdvice;
import dev.isobar.kit.web.ProblemValve;
import dev.isobar.kit.wire.HttpTransport;
import io.micrometer.observation.ObservationPredicate;
import java.util.stream.Stream;
import org.apache.catalina.Lifecycle;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.tomcat.TomcatConnectorCustomizer;
import org.springframework.boot.tomcat.TomcatContextCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.observation.ServerRequestObservationContext;
import org.springframework.security.web.DefaultSecurityFilterChain;
import org.springframework.security.web.FilterChainProxy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.firewall.DefaultHttpFirewall;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;

/** The filters and the web server of every service. */
@Configuration(proxyBeanMethods = false)
@Import(ProblemAdvice.class)
class WebConfiguration {
  /** The federation's secret guards {@code /internal}; a service adds chains for the rest. */
  @Bean
  FilterChainProxy security(
      Service<?> service, Service.Parts parts, ObjectProvider<SecurityFilterChain> ownChains) {
    BearerFilter guard =
        new BearerFilter(
            parts.secret(), "calls between services need the federation's ISOBAR_SECRET");
    Stream<SecurityFilterChain> internal =
        Stream.of(
            new DefaultSecurityFilterChain(
                PathPatternRequestMatcher.pathPattern(HttpMethod.POST, HttpTransport.FRAMES_PATH),
                guard,
                new FramesFilter(service::receive)),
            new DefaultSecurityFilterChain(
                PathPatternRequestMatcher.pathPattern("/internal/**"), guard));
    FilterChainProxy proxy =
        new FilterChainProxy(Stream.concat(internal, ownChains.orderedStream()).toList());
    // A job's id is any text, and stands in a path. Chains and controllers match paths with one
    // parser, which splits before it decodes, so no encoding can tell the two different things.
    DefaultHttpFirewall firewall = new DefaultHttpFirewall();
    firewall.setAllowUrlEncodedSlash(true);
    proxy.setFirewall(firewall);
    proxy.setRequestRejectedHandler(
        (request, response, rejection) ->
            Problem.of(HttpStatus.BAD_REQUEST, "the path is malformed").send(response));
    return proxy;
  }

  @Bean
  TomcatConnectorCustomizer slashesInIds() {
    return connector -> {
      connector.setEncodedSolidusHandling("passthrough");
      connector.setEncodedReverseSolidusHandling("passthrough");
    };
  }

  /**
   * Boot adds Tomcat's own valve too. The later one reports first, so this is added as the host
   * starts.
   */
  @Bean
  TomcatContextCustomizer problemsFromTomcat() {
    return context ->
        context
            .getParent()
            .addLifecycleListener(
                event -> {
                  if (event.getType().equals(Lifecycle.START_EVENT)) {
                    context.getParent().getPipeline().addValve(new ProblemValve());
                  }
                });
  }

  /** Boot would serve a folder named public or static in the working folder, with no token. */
  @Bean
  TomcatContextCustomizer noDocumentRoot() {
    return context -> context.setDocBase(null);
  }

  /** Each job takes several requests with frames, which have counters of their own. */
  @Bean
  ObservationPredicate framesAreNotObserved() {
    return (name, context) ->
        !(context instanceof ServerRequestObservationContext request
            && request.getCarrier() != null
            && request.getCarrier().getRequestURI().equals(HttpTransport.FRAMES_PATH));
  }
}
