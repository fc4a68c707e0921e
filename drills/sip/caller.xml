<?xml version="1.0" encoding="UTF-8"?>
<!-- One call. Its fields: milliseconds to pause; "bye", "vanish" or "refresh"; an RTP payload type; its encoding. -->
<scenario name="caller">
  <send retrans="500">
    <![CDATA[
      INVITE sip:callee@[remote_ip]:[remote_port] SIP/2.0
      Via: SIP/2.0/UDP [local_ip]:[local_port];branch=[branch]
      From: <sip:caller@[local_ip]>;tag=[call_number]
      To: <sip:callee@[remote_ip]>
      Call-ID: [call_id]
      CSeq: 1 INVITE
      Contact: <sip:caller@[local_ip]:[local_port]>
      Max-Forwards: 70
      Content-Type: application/sdp
      Content-Length: [len]

      v=0
      o=- 1 1 IN IP4 [local_ip]
      s=-
      c=IN IP4 [local_ip]
      t=0 0
      m=audio [media_port] RTP/AVP [field2]
      a=rtpmap:[field2] [field3]

    ]]>
    <action>
      <gettimeofday assign_to="invited,invited_us"/>
    </action>
  </send>
  <recv response="100" optional="true"/>
  <recv response="200" rrs="true">
    <action>
      <gettimeofday assign_to="answered,answered_us"/>
      <ereg regexp="[a-z]+" search_in="hdr" header="Subject:" assign_to="site"/>
      <assignstr assign_to="millis_text" value="[field0]"/>
      <todouble assign_to="millis" variable="millis_text"/>
      <assignstr assign_to="ending" value="[field1]"/>
      <ereg regexp="vanish" search_in="var" variable="ending" assign_to="vanish"/>
      <ereg regexp="bye" search_in="var" variable="ending" assign_to="plain"/>
    </action>
  </recv>
  <send next="done" test="vanish">
    <![CDATA[
      ACK [next_url] SIP/2.0
      Via: SIP/2.0/UDP [local_ip]:[local_port];branch=[branch]
      [routes]
      From: <sip:caller@[local_ip]>;tag=[call_number]
      To: <sip:callee@[remote_ip]>[peer_tag_param]
      Call-ID: [call_id]
      CSeq: 1 ACK
      Contact: <sip:caller@[local_ip]:[local_port]>
      Max-Forwards: 70
      Content-Length: 0

    ]]>
  </send>
  <pause variable="millis" next="bye" test="plain"/>
  <send retrans="500">
    <![CDATA[
      UPDATE [next_url] SIP/2.0
      Via: SIP/2.0/UDP [local_ip]:[local_port];branch=[branch]
      [routes]
      From: <sip:caller@[local_ip]>;tag=[call_number]
      To: <sip:callee@[remote_ip]>[peer_tag_param]
      Call-ID: [call_id]
      CSeq: 2 UPDATE
      Contact: <sip:caller@[local_ip]:[local_port]>
      Max-Forwards: 70
      Content-Length: 0

    ]]>
  </send>
  <recv response="200"/>
  <pause variable="millis"/>
  <label id="bye"/>
  <send retrans="500">
    <![CDATA[
      BYE [next_url] SIP/2.0
      Via: SIP/2.0/UDP [local_ip]:[local_port];branch=[branch]
      [routes]
      From: <sip:caller@[local_ip]>;tag=[call_number]
      To: <sip:callee@[remote_ip]>[peer_tag_param]
      Call-ID: [call_id]
      CSeq: 3 BYE
      Contact: <sip:caller@[local_ip]:[local_port]>
      Max-Forwards: 70
      Content-Length: 0

    ]]>
    <action>
      <gettimeofday assign_to="ended,ended_us"/>
    </action>
  </send>
  <recv response="200"/>
  <label id="done"/>
  <nop>
    <action>
      <log message="[call_id] [$site] [$invited] [$invited_us] [$answered] [$answered_us] [$ended] [$ended_us]"/>
    </action>
  </nop>
</scenario>
